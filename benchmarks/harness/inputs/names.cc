#include "strdict/benchmarks/harness/inputs/names.h"

#include <absl/container/flat_hash_set.h>

#include <string>
#include <string_view>
#include <vector>

#include "strdict/impl/base/hash.h"

namespace strdict {
namespace {

constexpr std::size_t kLetters = 26;

void append_letters(std::size_t count, Random& random, std::string& out) {
  for (std::size_t i = 0; i < count; ++i) out += static_cast<char>('a' + random.below(kLetters));
}

struct TextHash {
  std::size_t operator()(std::string_view text) const { return hash_bytes(text); }
};

}  // namespace

TextList generate_names(std::size_t count, Random& random) {
  // Each name ends in its own serial number, in letters.
  std::size_t serial_letters = 1;
  std::size_t serials = kLetters;
  for (; serials < count; serials *= kLetters) ++serial_letters;
  // Shares no factor with 26, so stepping by it visits every serial once, out of order.
  constexpr std::size_t kStride = 2'654'435'761;

  TextList names;
  std::string name;
  std::size_t serial = random.below(serials);
  while (names.size() < count) {
    std::size_t length = std::max<std::size_t>(random.between(6, 24), serial_letters + 1);
    name.clear();
    if (random.percent(3)) {
      name = "é";
      --length;
    }
    append_letters(length - serial_letters, random, name);
    serial = (serial + kStride) % serials;
    for (std::size_t i = 0, rest = serial; i < serial_letters; ++i, rest /= kLetters) {
      name += static_cast<char>('a' + rest % kLetters);
    }
    names.add(name);
  }
  return names;
}

Ids distinct_tokens(const Corpus& corpus) {
  std::vector<bool> seen(corpus.strings.size());
  Ids distinct;
  for (const std::uint32_t id : corpus.tokens) {
    if (!seen[id]) distinct.push_back(id);
    seen[id] = true;
  }
  return distinct;
}

TextList extend_names(const Corpus& corpus, const Ids& ids, std::size_t count) {
  TextList names;
  for (std::size_t i = 0; i < std::min(count, ids.size()); ++i) names.add(corpus.strings[ids[i]]);
  if (names.size() == count) return names;

  absl::flat_hash_set<std::string_view, TextHash, std::equal_to<>> taken;
  for (const std::uint32_t id : ids) taken.insert(corpus.strings[id]);
  for (std::size_t i = ids.size(); names.size() < count; ++i) {
    std::string name(corpus.strings[ids[i % ids.size()]]);
    name.append("_").append(std::to_string(i / ids.size()));
    if (!taken.contains(name)) names.add(name);
  }
  return names;
}

Corpus generate_records(std::size_t count, Random& random) {
  constexpr std::size_t kKeySetSizes[] = {1, 2, 3, 3, 4, 4, 5, 5, 5, 6, 6, 7, 8, 10, 14, 22};
  constexpr std::size_t kKeyNames = 80;

  Corpus corpus;
  Ids keys;
  for (std::uint32_t id = 0; id < kKeyNames; ++id) {
    // Field names are shorter than strings at large. The first two letters tell them apart.
    std::string name{static_cast<char>('a' + id % kLetters),
                     static_cast<char>('a' + id / kLetters)};
    append_letters(random.between(0, 12), random, name);
    corpus.strings.add(name);
    keys.push_back(id);
  }
  std::vector<Ids> key_sets;
  for (const std::size_t size : kKeySetSizes) {
    random.draw_to_front(keys, size);
    key_sets.emplace_back(keys.begin(), keys.begin() + static_cast<std::ptrdiff_t>(size));
  }

  const TextList fresh_values = generate_names(2 * count + 64, random);
  const auto draw_value = [&]() -> std::uint32_t {
    const std::size_t used = corpus.strings.size() - kKeyNames;
    if (random.percent(45)) return kNotAString;
    if (used == fresh_values.size() || (used > 0 && random.percent(35))) {
      return kKeyNames + random.below(used);
    }
    corpus.strings.add(fresh_values[used]);
    return kKeyNames + used;
  };
  while (corpus.record_ends.size() < count) {
    if (corpus.record_ends.empty() || !random.percent(33)) {
      for (const std::uint32_t key : random.pick(key_sets)) {
        corpus.field_keys.push_back(key);
        corpus.field_values.push_back(draw_value());
        corpus.tokens.push_back(key);
        if (corpus.field_values.back() != kNotAString) {
          corpus.tokens.push_back(corpus.field_values.back());
        }
      }
    }
    corpus.record_ends.push_back(corpus.field_keys.size());
  }
  return corpus;
}

}  // namespace strdict
