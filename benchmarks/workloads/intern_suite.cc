#include "strdict/benchmarks/workloads/intern_suite.h"

#include <absl/strings/str_cat.h>

#include "strdict/benchmarks/workloads/suites.h"
#include "strdict/impl/dict/reference.h"
#include "strdict/impl/intern/reference.h"

namespace strdict {

void add_intern_suite(Registry& registry) {
  Suite suite{
      .name = "intern",
      .size_counts = "distinct strings",
      .bytes_per_size = 2500,
      .sizes_by_hand = {1000, 100'000},
      .data = {{"stdlib", "identifiers of Python's standard library, in source order", false},
               {"unique", "generated names that never repeat"},
               {"zipf", "generated names; three tokens in four are repeats, by Zipf's law"}},
      .workloads = {
          {"intern-new", "token", "take a stream into an empty interner, then drop everything",
           runs("new", documents)},
          {"intern-seen", "token", "intern texts that are all present",
           runs("seen", probed_document)},
          {"intern-batch", "token", "intern-new, with the design's batch call where it has one",
           runs("batch", documents)},
          {"equal", "comparison", "compare two keys, half of the pairs equal",
           runs("equal", probed_document)},
          {"lookup", "look-up", "find a key in a compact dict", runs("lookup", probed_document)},
          {"release", "token", "intern a stream, dropping each key soon; bytes are what is kept",
           runs("release", documents)},
      }};
  for (const std::size_t percent : {0, 50, 75, 90}) {
    for (const std::size_t lookups : {0, 1, 4, 16}) {
      suite.workloads.push_back(
          {absl::StrCat("sweep-dup", percent, "-look", lookups),
           "token",
           absl::StrCat("intern a stream with ", percent, "% repeats, then use each token in ",
                        lookups, " table operations"),
           runs("sweep", swept_documents, percent, lookups),
           {{"duplicate_percent", percent}, {"lookups", lookups}}});
    }
  }
  registry.add(std::move(suite));
  registry.add(
      "intern", kReferenceLabel,
      intern_workloads::kKernels<ReferenceInterner, ReferenceDict<ReferenceInterner::Key>>);
}

}  // namespace strdict
