// Inputs of the intern workloads. A document is a stream of tokens, `size` of them distinct, that
// one interner takes in from empty.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "strdict/benchmarks/harness/input.h"
#include "strdict/benchmarks/harness/inputs/text_list.h"

namespace strdict {

inline constexpr std::size_t kTokensPerStep = 256;

struct InternInput : Input {
  TextList document_text;
  std::vector<std::string_view> tokens;  // Of all documents.
  std::vector<std::size_t> document_ends;

  // More occurrences of the first document's texts, and for each a place in that document: half
  // the time one that holds the same text.
  TextList probe_text;
  std::vector<std::string_view> probes;
  Ids partners;

  std::size_t lookups = 0;  // Table operations per token, in a sweep.

  std::span<const std::string_view> document(std::size_t index) const {
    return range_ending(document_ends, index).of(tokens);
  }
};

using InternInputPointer = std::unique_ptr<InternInput>;

// A step is one document.
InternInputPointer documents(const InputRequest& request);
InternInputPointer swept_documents(const InputRequest& request, std::size_t duplicate_percent,
                                   std::size_t lookups);

// A step is `kTokensPerStep` probes.
InternInputPointer probed_document(const InputRequest& request);

}  // namespace strdict
