// The slots that CPython's tables try for a hash, in order: slot = 5 * slot + perturb + 1, where
// `perturb` starts as the hash and loses five bits a step. Once it is zero the sequence visits
// every slot, so a table with one never-used slot ends every search.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <stdexcept>
#include <utility>

#include "strdict/impl/base/key.h"

namespace strdict {

// CPython reserves the hash -1 for errors. The tables use it to mark a place that holds no key.
inline constexpr std::uint64_t kNoHash = ~std::uint64_t{0};
inline constexpr std::size_t kMinSlots = 8;
inline constexpr std::size_t kMaxSlots = std::size_t{1} << 31;

template <Key K>
std::uint64_t table_hash(const K& key) {
  return std::min(key.hash(), kNoHash - 1);
}

// The smallest table of at least `wanted` slots.
constexpr std::size_t round_up_slots(std::size_t wanted) {
  if (wanted > kMaxSlots) throw std::length_error("a dict has at most 2^31 slots");
  return std::bit_ceil(std::max(wanted, kMinSlots));
}

// Moves a key into raw storage and ends the source's life, without touching a reference count.
template <Key K>
void relocate_key(K& from, K* to) noexcept {
  if constexpr (Relocatable<K>) {
    std::memcpy(static_cast<void*>(to), static_cast<const void*>(&from), sizeof(K));
  } else {
    new (to) K(std::move(from));
    from.~K();  // NOLINT(bugprone-use-after-move): a moved-from key still has to be destroyed.
  }
}

template <class Version>
class Probe {
 public:
  Probe(std::uint64_t hash, std::size_t mask) : slot_(hash & mask), perturb_(hash), mask_(mask) {}

  std::size_t slot() const { return slot_; }

  void advance() {
    if constexpr (Version::kShiftsBeforeStep) perturb_ >>= kPerturbShift;
    slot_ = (5 * slot_ + perturb_ + 1) & mask_;
    if constexpr (!Version::kShiftsBeforeStep) perturb_ >>= kPerturbShift;
  }

 private:
  static constexpr int kPerturbShift = 5;

  std::size_t slot_;
  std::uint64_t perturb_;
  std::size_t mask_;
};

}  // namespace strdict
