#include "strdict/benchmarks/harness/inputs/prose.h"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "strdict/benchmarks/harness/inputs/corpus.h"
#include "strdict/impl/base/utf8.h"

namespace strdict {
namespace {

struct Alphabet {
  char32_t first;
  std::size_t letters;

  char32_t draw(Random& random) const { return first + random.below(letters); }
};

constexpr Alphabet kAscii{U'a', 26};
constexpr Alphabet kAccented{0xE0, 23};
constexpr Alphabet kCyrillic{0x430, 32};
constexpr Alphabet kHan{0x4E00, 3500};
constexpr Alphabet kEmoji{0x1F600, 80};

struct Script {
  std::string_view name;
  std::string_view summary;
  Alphabet letters;
  std::size_t longest_word;  // Words of 2 letters up to this lie between spaces; 0 for no spaces.
  Alphabet sprinkled = kAscii;
  std::size_t sprinkled_percent = 0;
  bool one_emoji = false;
};

constexpr Script kScripts[] = {
    {"ascii", "English-like words", kAscii, 9},
    {"ascii-emoji", "ASCII with one emoji in each string", kAscii, 9, kAscii, 0, true},
    {"latin1", "ASCII with 4% accented letters", kAscii, 9, kAccented, 4},
    {"cyrillic", "two-byte words between ASCII spaces", kCyrillic, 10},
    {"cjk", "three-byte characters with 3% ASCII", kHan, 60},
    {"emoji", "four-byte characters only", kEmoji, 0},
    {"chat", "ASCII with 20% emoji at random places", kAscii, 9, kEmoji, 20},
};

void generate(const Script& script, std::size_t length, Random& random, std::string& out) {
  const std::size_t emoji_at = script.one_emoji ? random.below(length) : length;
  std::size_t word_left =
      script.longest_word == 0 ? length : random.between(1, script.longest_word);
  out.resize(4 * length);
  char* end = out.data();
  for (std::size_t position = 0; position < length; ++position) {
    char32_t point = U' ';
    if (position == emoji_at) {
      point = kEmoji.draw(random);
    } else if (script.sprinkled_percent > 0 && random.percent(script.sprinkled_percent)) {
      point = script.sprinkled.draw(random);
    } else if (word_left == 0) {
      word_left = random.between(2, script.longest_word);
    } else {
      --word_left;
      point = script.letters.draw(random);
    }
    end = utf8::encode(point, end);
  }
  out.resize(end - out.data());
}

// `length` code points of the corpus's texts as lines, from a random place, starting over at the
// end.
void cut(const Corpus& corpus, std::size_t length, Random& random, std::string& out) {
  out.clear();
  std::size_t next = random.below(corpus.texts.size());
  std::string_view text = corpus.strings[corpus.texts[next]];
  text.remove_prefix(random.below(text.size()));
  while (!text.empty() && utf8::is_continuation(text.front())) text.remove_prefix(1);
  while (length > 0) {
    const std::uint8_t* const start = utf8::bytes_of(text);
    const std::uint8_t* end = start;
    for (; length > 0 && end < start + text.size(); --length) utf8::decode(end);
    out += text.substr(0, end - start);
    if (length > 0) {
      out += '\n';
      --length;
    }
    text = corpus.strings[corpus.texts[++next % corpus.texts.size()]];
  }
}

// Shuffled, so that any slice is a fair sample. A small corpus comes several times over.
TextList own_sizes(const InputRequest& request, std::size_t least_strings, std::size_t least_points,
                   Random& random) {
  Ids order = request.corpus->texts;
  TextList texts;
  std::size_t points = 0;
  // The second bound ends the loop for a corpus of empty strings.
  const auto enough = [&] {
    return texts.size() >= least_strings && std::max(points, texts.size()) >= least_points;
  };
  while (!enough()) {
    for (std::size_t i = 0; i < order.size() && (request.users_data || !enough()); ++i) {
      std::swap(order[i], order[i + random.below(order.size() - i)]);
      texts.add(request.corpus->strings[order[i]]);
      points += count_code_points(request.corpus->strings[order[i]]);
    }
  }
  return texts;
}

}  // namespace

std::vector<DataSet> prose_generators() {
  std::vector<DataSet> generators;
  for (const Script& script : kScripts) {
    generators.push_back({std::string(script.name), std::string(script.summary)});
  }
  return generators;
}

std::size_t count_code_points(std::string_view text) {
  return text.size() - std::ranges::count_if(text, utf8::is_continuation);
}

TextList make_prose(const InputRequest& request, std::size_t least_strings,
                    std::size_t least_points, Random& random) {
  const Script* script = std::ranges::find(kScripts, request.data, &Script::name);
  if (request.corpus == nullptr && script == std::end(kScripts)) {
    throw std::invalid_argument("no string data " + request.data);
  }
  if (request.corpus != nullptr && request.corpus->texts.empty())
    throw Skip("the data has no text");
  if (request.size == 0) return own_sizes(request, least_strings, least_points, random);

  TextList texts;
  std::string text;
  while (texts.size() < std::max(least_strings, least_points / request.size)) {
    if (request.corpus != nullptr) {
      cut(*request.corpus, request.size, random, text);
    } else {
      generate(*script, request.size, random, text);
    }
    texts.add(text);
  }
  return texts;
}

}  // namespace strdict
