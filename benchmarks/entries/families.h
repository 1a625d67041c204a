// One function for each source file of this folder, so that they compile side by side.
#pragma once

#include "strdict/benchmarks/harness/registry.h"

namespace strdict {

inline constexpr bool kFullOnly = false;  // For `Label::headline`.

void add_fixed_width(Registry& registry);
void add_utf8(Registry& registry);
void add_own_strings(Registry& registry);
void add_sparse(Registry& registry);
void add_compact(Registry& registry);
void add_pools(Registry& registry);
void add_fixed_width_stacks(Registry& registry);
void add_utf8_stacks(Registry& registry);
void add_own_tables(Registry& registry);
void add_standard(Registry& registry);
void add_abseil(Registry& registry);
void add_controls(Registry& registry);

// These need a library that may be absent. Their labels are here so that it can be named as such.
void add_simdutf(Registry& registry);
void add_icu(Registry& registry);
void add_abseil_linked(Registry& registry);
void add_boost(Registry& registry);
void add_ankerl(Registry& registry);
void add_tsl(Registry& registry);
void add_libpython(Registry& registry);

inline constexpr Label kPep393Simd{"pep393-simd", Role::kPeer,
                                   "fixed width at its best: simdutf and a branch-free read"};
inline constexpr Label kUtf16{"utf16", Role::kPeer, "ICU's UTF-16 string, indexed by code point",
                              kFullOnly};
inline constexpr Label kUtf16Stack{"utf16+sparse-3.5+intern-off", Role::kPeer,
                                   "UTF-16 keys and values in sparse tables", kFullOnly};
inline constexpr Label kAbslLinked{"absl-linked", Role::kPeer,
                                   "Abseil's SwissTable over a linked list"};
inline constexpr Label kBoostFlat{"boost-flat", Role::kPeer, "Boost's unordered_flat_map"};
inline constexpr Label kInternBoost{"intern-boost", Role::kPeer, "Boost's flat set over an arena"};
inline constexpr Label kAnkerlDense{"ankerl-dense", Role::kPeer,
                                    "unordered_dense: dense entries that an erase reorders",
                                    kFullOnly};
inline constexpr Label kTslOrdered{
    "tsl-ordered", Role::kPeer, "tsl::ordered_map: keeps order, erases in linear time", kFullOnly};
inline constexpr Label kLibpython{"libpython", Role::kAnchor, "the real CPython, through its C API",
                                  kFullOnly};

}  // namespace strdict
