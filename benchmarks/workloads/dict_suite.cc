#include "strdict/benchmarks/workloads/dict_suite.h"

#include <limits>

#include "strdict/benchmarks/workloads/suites.h"
#include "strdict/impl/dict/reference.h"

namespace strdict {

void add_dict_suite(Registry& registry) {
  constexpr std::size_t kAnySize = std::numeric_limits<std::size_t>::max();
  registry.add(Suite{
      .name = "dict",
      .size_counts = "entries per dict",
      .bytes_per_size = 1500,
      .sizes_by_hand = {5, 1000, 100'000},
      .data = {{"int", "random 64-bit integers"},
               {"str", "generated names of 6 to 24 characters"},
               {"stdlib", "identifiers of Python's standard library", false}},
      .workloads = {
          {"build", "entry", "insert into an empty dict with no reserve, then destroy it",
           runs("build", dicts_to_build)},
          {"build-bulk", "entry",
           "reserve, insert with the design's batch call or prefetch, destroy",
           runs("build-bulk", dicts_to_scan)},
          {"hit", "look-up", "independent look-ups with the stored key objects",
           runs("get", probed_dicts, Probing{})},
          {"hit-equal", "look-up", "look-ups with equal strings that are other objects",
           runs("get", probed_dicts, Probing{.by_equal_keys = true})},
          {"hit-chase", "look-up", "look-ups that each wait for the last",
           runs("get-chained", probed_dicts, Probing{})},
          {"hit-batch", "look-up",
           "1024 look-ups at once, with the design's batch call or prefetch",
           runs("get-batch", probed_dicts, Probing{.keys_per_step = kBatchKeys})},
          {"miss", "look-up", "look-ups of absent keys",
           runs("get", probed_dicts, Probing{.misses_in_three = 3})},
          {"contains", "look-up", "look-ups of which two in three miss, as `in` tests do",
           runs("get", probed_dicts, Probing{.misses_in_three = 2})},
          {"iterate", "entry", "visit every key and value", runs("items", dicts_to_scan)},
          {"iterate-keys", "entry", "visit every key", runs("keys", dicts_to_scan)},
          {"iterate-values", "entry", "visit every value", runs("values", dicts_to_scan)},
          {"iterate-deleted", "entry", "visit what is left after 99% of the keys are erased",
           runs("items", emptied_dicts)},
          {"churn", "replacement", "erase a random key and insert a new one",
           runs("churn", churned_dicts)},
          {"queue", "replacement", "erase the oldest key and insert a new one",
           runs("queue", queued_dicts, kAnySize)},
          {"queue-oldest", "replacement",
           "queue, asking the dict for its oldest key: next(iter(d))",
           runs("queue-oldest", queued_dicts, 20'000)},
          {"copy", "entry", "copy a dict, then destroy the copy", runs("copy", dicts_to_scan)},
      }});
  registry.add("dict", kReferenceLabel,
               dict_workloads::kKernels<ReferenceDict<IntKey>, ReferenceDict<TextKey>>);
}

}  // namespace strdict
