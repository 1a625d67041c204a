#include "strdict/benchmarks/workloads/string_suite.h"

#include "strdict/benchmarks/harness/inputs/prose.h"
#include "strdict/benchmarks/workloads/suites.h"
#include "strdict/impl/string/reference.h"

namespace strdict {

void add_string_suite(Registry& registry) {
  Suite suite{
      .name = "string",
      .size_counts = "code points per string",
      .bytes_per_size = 100,
      .sizes_by_hand = {16, 1000, 100'000},
      .data = prose_generators(),
      .workloads = {
          {"decode", "code point", "make a string from UTF-8, then drop it",
           runs("decode", whole_strings)},
          {"encode", "code point", "write a string out as UTF-8", runs("encode", whole_strings)},
          {"index-first", "code point",
           "decode, then read one code point, which builds any lazy index",
           runs("index-first", whole_strings)},
          {"index-random", "read",
           "independent reads at random places; on long text, the worst case",
           runs("index-random", random_positions)},
          {"index-chase", "read", "random reads that each wait for the last",
           runs("index-chase", random_positions)},
          {"index-sequential", "read", "s[i] for consecutive i",
           runs("index-runs", sequential_runs, 1)},
          {"iterate", "code point", "visit every code point", runs("iterate", whole_strings)},
          {"slice", "slice", "copy out 2 to 32 code points from a random place",
           runs("slice", short_spans)},
          {"concat", "code point", "join two strings into a new one",
           runs("concat", neighbouring_pairs)},
          {"find", "code point", "search a string for its last six code points",
           runs("find", strings_with_needles)},
          {"find-slice", "slice", "split at the commonest character, by find and slice",
           runs("find-slice", separated_runs)},
          {"compare", "code point", "order two strings that differ only at the end",
           runs("compare", strings_with_near_twins)},
          {"hash", "code point", "decode, then hash for the first time",
           runs("hash", whole_strings)},
      }};
  for (const std::size_t strings : {2, 5, 16}) {
    suite.workloads.push_back(
        {"index-rotate-" + std::to_string(strings),
         "read",
         "s[i] for consecutive i, on " + std::to_string(strings) + " strings in turn",
         runs("index-runs", sequential_runs, strings),
         {{"strings", strings}}});
  }
  suite.data.push_back(
      {"stdlib", "source lines and constants of Python's standard library", false});
  registry.add(std::move(suite));
  registry.add("string", kReferenceLabel, string_workloads::kKernels<ReferenceString>);
}

}  // namespace strdict
