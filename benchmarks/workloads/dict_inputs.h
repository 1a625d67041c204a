// Inputs of the dict workloads. A key's id is its place in the case's list of key objects.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <tuple>
#include <vector>

#include "strdict/benchmarks/harness/input.h"
#include "strdict/benchmarks/harness/inputs/text_list.h"
#include "strdict/benchmarks/workloads/shapes.h"
#include "strdict/impl/base/plain_keys.h"

namespace strdict {

inline constexpr std::size_t kBatchKeys = 1024;

struct DictInput : Input {
  // One list is filled. All contestants share the objects, so none has them nearer to hand.
  std::pmr::monotonic_buffer_resource arena;
  std::tuple<std::vector<IntKey>, std::vector<TextKey>> keys;

  // The dicts at the start: `size` ids each. A key's value is its id.
  Ids contents;
  Ids shapes;  // For each dict, the class of its key set or `kNoShape`.
  std::size_t shape_count = 0;
  std::size_t survivors = 0;  // If not 0, all but this many of each dict's keys are then erased.

  // The stream of operations: which dict, with which key, and for churn the key that replaces it.
  Ids probe_dicts;
  Ids probe_keys;
  Ids replacements;

  std::size_t dicts() const { return shapes.size(); }
  bool has_text_keys() const { return !std::get<1>(keys).empty(); }
};

using DictInputPointer = std::unique_ptr<DictInput>;

// A step is one whole dict.
DictInputPointer dicts_to_build(const InputRequest& request);
DictInputPointer dicts_to_scan(const InputRequest& request);
DictInputPointer emptied_dicts(const InputRequest& request);

struct Probing {
  std::size_t misses_in_three = 0;
  bool by_equal_keys = false;     // Keys that equal the stored ones but are other objects.
  std::size_t keys_per_step = 1;  // All in one dict.
};

DictInputPointer probed_dicts(const InputRequest& request, Probing probing);

// One step is the whole stream: at least as many operations as a dict has entries.
DictInputPointer churned_dicts(const InputRequest& request);
// `probe_keys` is a ring. Dict `d` starts with `size` keys from `probe_dicts[d]` on.
DictInputPointer queued_dicts(const InputRequest& request, std::size_t largest_size);

}  // namespace strdict
