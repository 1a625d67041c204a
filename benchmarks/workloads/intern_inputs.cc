#include "strdict/benchmarks/workloads/intern_inputs.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "strdict/benchmarks/harness/inputs/names.h"

namespace strdict {
namespace {

// Tokens as ids of `names`, each of which occurs at least once.
struct Document {
  TextList names;
  Ids tokens;
};

// The corpus's tokens in their own order, until `size` differ. If it has too few, it comes again
// with a suffix on every token.
Document from_corpus(const Corpus& corpus, std::size_t size, Random& random) {
  if (corpus.tokens.empty()) throw Skip("the data has no strings");
  const std::size_t start = size == 0 ? 0 : random.below(corpus.tokens.size());
  Document document;
  Ids real;
  Ids renamed(corpus.strings.size(), kNotAString);
  for (std::size_t i = 0; i < corpus.tokens.size() && (size == 0 || real.size() < size); ++i) {
    const std::uint32_t id = corpus.tokens[(start + i) % corpus.tokens.size()];
    if (renamed[id] == kNotAString) {
      renamed[id] = real.size();
      real.push_back(id);
    }
    document.tokens.push_back(renamed[id]);
  }
  const std::size_t period = document.tokens.size();
  for (std::size_t distinct = real.size(); distinct < size;) {
    document.tokens.push_back(document.tokens[document.tokens.size() - period] + real.size());
    distinct = std::max<std::size_t>(distinct, document.tokens.back() + 1);
  }
  document.names = extend_names(corpus, real, std::max(size, real.size()));
  return document;
}

// Ranks with a chance close to 1/rank: an octave, all being equally likely, then a place in it.
std::uint32_t zipf_rank(std::size_t count, Random& random) {
  for (;;) {
    const std::size_t octave = std::size_t{1} << random.below(std::bit_width(count));
    const std::size_t rank = octave + random.below(octave);
    if (rank <= count && random.below(rank) < octave) return rank - 1;
  }
}

Document generate(const InputRequest& request, Random& random) {
  if (request.corpus != nullptr) return from_corpus(*request.corpus, request.size, random);
  if (request.data != "unique" && request.data != "zipf") {
    throw std::invalid_argument("no intern data " + request.data);
  }
  Document document{generate_names(request.size, random), Ids(request.size)};
  std::ranges::iota(document.tokens, 0);
  if (request.data == "zipf") {
    constexpr std::size_t kTokensPerName = 4;
    while (document.tokens.size() < kTokensPerName * request.size) {
      document.tokens.push_back(zipf_rank(request.size, random));
    }
    random.shuffle(document.tokens);
  }
  return document;
}

void set_duplicates(Document& document, std::size_t percent, Random& random) {
  const std::size_t distinct = document.names.size();
  document.tokens.resize(distinct * 100 / (100 - percent));
  for (std::size_t i = 0; i < document.tokens.size(); ++i) document.tokens[i] = i % distinct;
  random.shuffle(document.tokens);
}

void append(const Document& document, InternInput& input) {
  for (const std::uint32_t id : document.tokens) input.document_text.add(document.names[id]);
  input.document_ends.push_back(input.document_text.size());
  if (input.document_ends.size() == 1) {
    input.size = input.items = document.names.size();
    input.payload = document.names.byte_count();
  }
}

InternInputPointer many_documents(const InputRequest& request,
                                  std::optional<std::size_t> duplicate_percent) {
  Random random(request.seed);
  auto input = std::make_unique<InternInput>();
  do {
    Document document = generate(request, random);
    if (duplicate_percent) set_duplicates(document, *duplicate_percent, random);
    append(document, *input);
    input->add_step(document.tokens.size());
  } while (input->document_text.size() < request.stream() / 2);
  input->tokens = input->document_text.views();
  return input;
}

}  // namespace

InternInputPointer documents(const InputRequest& request) { return many_documents(request, {}); }

InternInputPointer swept_documents(const InputRequest& request, std::size_t duplicate_percent,
                                   std::size_t lookups) {
  auto input = many_documents(request, duplicate_percent);
  input->lookups = lookups;
  return input;
}

InternInputPointer probed_document(const InputRequest& request) {
  Random random(request.seed);
  auto input = std::make_unique<InternInput>();
  const Document document = generate(request, random);
  append(document, *input);
  input->tokens = input->document_text.views();

  // Real text is replayed as it stands when it is long enough, and has repeats, so that its order
  // is not just the order of insertion. Anything else is drawn at random.
  const std::size_t length = document.tokens.size();
  const bool replayed =
      request.corpus != nullptr && length >= request.stream() && length > 2 * input->size;
  const std::size_t probes =
      replayed ? length : std::clamp(length, request.stream(), 8 * request.stream());
  input->set_equal_steps(probes / kTokensPerStep, kTokensPerStep);
  for (std::size_t i = 0; i < probes; ++i) {
    const std::uint32_t place = replayed ? i : random.below(length);
    input->probe_text.add(input->tokens[place]);
    input->partners.push_back(random.percent(50) ? place : random.below(length));
  }
  input->probes = input->probe_text.views();
  return input;
}

}  // namespace strdict
