// One cache line of a TagIndex.
//
//   | 15 words, 0 if empty | 16 spill bits | 15 guest bits |
//
// A search ends in a position, never in a slot: the sums are reduced to their least as vectors.
// That leaves few integer instructions waiting for the line, so more look-ups overlap. Changes
// store the whole line, since later searches would wait for a store whose address is known late.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "strdict/impl/base/lane_bits.h"

namespace strdict {

class alignas(64) TagLine {
 public:
  static constexpr int kSlots = 15;

  // The least of each word plus `probe`.
  HWY_INLINE std::uint32_t least_sum(std::uint32_t probe) const {
    namespace hn = simd::hn;
    const auto sums = [&](int first) {
      return hn::Or(hn::Add(load(first), hn::Set(Words(), probe)), marks_lane(first));
    };
    Vector least = sums(0);
#pragma GCC unroll 4
    for (int first = kStride; first < kSlots; first += kStride) least = hn::Min(least, sums(first));
    return least_lane(Words(), least);
  }

  // Does nothing if the line is full.
  HWY_INLINE bool add(std::uint32_t word) {
    namespace hn = simd::hn;
    const std::uint32_t empty = slots_with(0);
    if (empty == 0) [[unlikely]]
      return false;
    const auto slot = hn::Set(Words(), std::countr_zero(empty));
    change([&](Vector words, int first) {
      return hn::Or(words, hn::IfThenElseZero(hn::Eq(hn::Iota(Words(), first), slot),
                                              hn::Set(Words(), word)));
    });
    return true;
  }
  bool add_guest(std::uint32_t word) {
    const std::uint32_t empty = slots_with(0);
    if (empty == 0) return false;
    put_guest(std::countr_zero(empty), word);
    return true;
  }
  void put(unsigned slot, std::uint32_t word) { words_[slot] = word; }
  void put_guest(unsigned slot, std::uint32_t word) {
    put(slot, word);
    marks() |= 1U << (kGuestShift + slot);
  }

  // Needs a word that is no guest.
  HWY_INLINE void remove_own(std::uint32_t word) {
    namespace hn = simd::hn;
    change([&](Vector words, int first) {
      return hn::IfThenZeroElse(
          hn::Eq(words, hn::AndNot(marks_lane(first), hn::Set(Words(), word))), words);
    });
  }
  void remove(std::uint32_t word) {
    const int slot = std::countr_zero(slots_with(word));
    words_[slot] = 0;
    marks() &= ~(1U << (kGuestShift + slot));
  }

  bool spilled(std::uint64_t hash) const { return (words_[kSlots] >> hash % 16 & 1) != 0; }
  void note_spill(std::uint64_t hash) { marks() |= 1U << (hash % 16); }

  // Words with `bit` go to `lower` without it, and the others to `upper`. They keep their slots.
  // Guests go to `evict` instead, which may overwrite the slots that it has been given.
  template <class Evict>
  HWY_INLINE void split(std::uint32_t bit, TagLine& lower, TagLine& upper, Evict evict) const {
    namespace hn = simd::hn;
    const auto bits = hn::Set(Words(), bit);
#pragma GCC unroll 4
    for (int first = 0; first < kSlots; first += kStride) {
      const Vector words = hn::AndNot(marks_lane(first), load(first));
      const auto stays = hn::TestBit(words, bits);
      hn::Store(hn::IfThenZeroElse(stays, words), Words(), &upper.words_[first]);
      hn::Store(hn::IfThenElseZero(stays, hn::Xor(words, bits)), Words(), &lower.words_[first]);
    }
    for (std::uint32_t slots = words_[kSlots] >> kGuestShift; slots != 0; slots &= slots - 1) {
      const int slot = std::countr_zero(slots);
      evict(words_[slot]);
      lower.words_[slot] = upper.words_[slot] = 0;
    }
  }

 private:
  static constexpr int kGuestShift = 16;
  static constexpr int kStride = simd::kLanes / sizeof(std::uint32_t);
  using Words = simd::hn::CappedTag<std::uint32_t, kStride>;
  using Vector = simd::hn::Vec<Words>;

  std::uint32_t& marks() { return words_[kSlots]; }
  HWY_INLINE Vector load(int first) const { return simd::hn::Load(Words(), &words_[first]); }

  // All ones in the lane that is no slot.
  HWY_INLINE static Vector marks_lane(int first) {
    alignas(64) static constexpr auto kLanes = [] {
      std::array<std::uint32_t, kSlots + 1> lanes{};
      lanes.back() = UINT32_MAX;
      return lanes;
    }();
    return first + kStride <= kSlots ? simd::hn::Zero(Words())
                                     : simd::hn::Load(Words(), &kLanes[first]);
  }

  // Halving is quicker than Highway's own reduction, which permutes whole vectors.
  template <class Tag>
  HWY_INLINE static std::uint32_t least_lane(Tag tag, simd::hn::Vec<Tag> lanes) {
    namespace hn = simd::hn;
    if constexpr (hn::MaxLanes(Tag()) <= 4) {
      return hn::GetLane(hn::MinOfLanes(tag, lanes));
    } else {
      const hn::Half<Tag> half;
      return least_lane(half, hn::Min(hn::LowerHalf(half, lanes), hn::UpperHalf(half, lanes)));
    }
  }

  template <class Changed>
  HWY_INLINE void change(Changed changed) {
#pragma GCC unroll 4
    for (int first = 0; first < kSlots; first += kStride) {
      simd::hn::Store(changed(load(first), first), Words(), &words_[first]);
    }
  }

  HWY_INLINE std::uint32_t slots_with(std::uint32_t word) const {
    namespace hn = simd::hn;
    std::uint32_t slots = 0;
#pragma GCC unroll 4
    for (int first = 0; first < kSlots; first += kStride) {
      slots |= simd::lane_bits(Words(), hn::Eq(load(first), hn::Set(Words(), word))) << first;
    }
    return slots & ((1U << kSlots) - 1);
  }

  std::array<std::uint32_t, kSlots + 1> words_;
};

}  // namespace strdict
