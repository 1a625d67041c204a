// A hash index of 2^k cache lines that leads from a hash to positions in somebody else's array.
//
//   line:  | 15 words | 16 spill bits | 15 guest bits |
//   word:  | tag, inverted | position + 1 |     0 is an empty word
//   hash:  | tag           | line | spill |     its low 32 bits
//
// One addition and one comparison search a whole line. A word that finds its home line full
// becomes a guest in a later one and sets its spill bit in each line that it passes, so nearly
// every search, failed or not, ends in the first line.
//
// Positions take just the bits that the hash spends on choosing a line. When the index doubles, the
// lowest bit of a tag says which of two lines the word goes to, and then joins the position. So
// growth streams through the index, and hashes only the guests again.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

#include "strdict/impl/base/lane_bits.h"

namespace strdict {

// Positions stay below 2^kSpanBits times the line count, less one. A plain handle that can sit in
// a union: its owner calls `release`.
template <int kSpanBits>
class TagIndex {
  static constexpr int kSlots = 15;
  static constexpr std::uint32_t kAllSlots = (1U << kSlots) - 1;
  static constexpr int kGuestShift = 16;

  struct alignas(64) Line {
    std::array<std::uint32_t, kSlots + 1> words;

    std::uint32_t& marks() { return words[kSlots]; }
  };

 public:
  // The average at which an index is full; chosen on dict `hit` and `miss` against bytes.
  static constexpr std::size_t kWordsPerLine = 12;
  static constexpr std::size_t kMaxLines = std::size_t{1} << (30 - kSpanBits);

  // The words of one line that may belong to a hash.
  struct Candidates {
    Line* line;
    std::uint32_t probe;  // Added to a word of the same tag, gives its position.
    std::uint32_t slots;  // A bit for each.

    bool any() const { return slots != 0; }
    unsigned slot() const { return std::countr_zero(slots); }
    std::uint32_t position() const { return line->words[slot()] + probe; }
    bool spilled(std::uint64_t hash) const { return (line->marks() >> hash % 16 & 1) != 0; }
  };

  // Leaves the lines, and `trailer_bytes` for the owner after them, uninitialised.
  static TagIndex allocate(std::size_t lines, std::size_t trailer_bytes = 0) {
    assert(std::has_single_bit(lines) && lines <= kMaxLines);
    TagIndex index;
    index.lines_ =
        static_cast<Line*>(std::aligned_alloc(sizeof(Line), block_bytes(lines, trailer_bytes)));
    if (index.lines_ == nullptr) throw std::bad_alloc();
    index.mask_ = static_cast<std::uint32_t>((lines << kSpanBits) - 1);
    index.size_ = 0;
    return index;
  }
  static constexpr std::size_t block_bytes(std::size_t lines, std::size_t trailer_bytes = 0) {
    return (lines + (trailer_bytes + sizeof(Line) - 1) / sizeof(Line)) * sizeof(Line);
  }
  void release() { std::free(lines_); }

  std::size_t size() const { return size_; }
  std::size_t lines() const { return (std::size_t{mask_} + 1) >> kSpanBits; }
  std::size_t position_limit() const { return mask_; }
  void* trailer() const { return lines_ + lines(); }

  void clear() {
    std::memset(lines_, 0, lines() * sizeof(Line));
    size_ = 0;
  }
  // Needs as many lines as `other` has.
  void copy_from(const TagIndex& other, std::size_t trailer_bytes) {
    std::memcpy(lines_, other.lines_, lines() * sizeof(Line) + trailer_bytes);
    size_ = other.size_;
  }

  HWY_INLINE void prefetch(std::uint64_t hash) const { __builtin_prefetch(home(hash)); }
  HWY_INLINE Candidates glance(std::uint64_t hash) const { return candidates(home(hash), hash); }

  // The result's first candidate is one whose position is accepted; it has none if none is.
  template <class Accepts>
  HWY_INLINE Candidates search(std::uint64_t hash, Accepts&& accepts) const {
    Line* line = home(hash);
    for (std::size_t step = 1;; line = after(line, step++)) {
      Candidates found = candidates(line, hash);
      for (; found.any(); found.slots &= found.slots - 1) {
        if (accepts(found.position())) return found;
      }
      if (!found.spilled(hash) || step == lines()) return found;
    }
  }

  // Needs size() < kWordsPerLine * lines().
  HWY_INLINE void add(std::uint64_t hash, std::uint32_t position) {
    place(hash, position);
    ++size_;
  }

  HWY_INLINE void remove_at_home(const Candidates& found) {
    found.line->words[found.slot()] = 0;
    --size_;
  }
  void remove(const Candidates& found) {
    found.line->marks() &= ~(1U << (kGuestShift + found.slot()));
    remove_at_home(found);
  }

  // Replaces the contents with positions 0 to `count` - 1. `fills` is scratch: a byte a line.
  template <class HashAt>
  void fill(std::uint32_t count, std::uint8_t* fills, HashAt hash_at) {
    clear();
    std::memset(fills, 0, lines());
    size_ = count;
    const TagIndex self = *this;  // Stays in registers, whatever the stores may alias.
    for (std::uint32_t position = 0; position < count; ++position) {
      const std::uint64_t hash = hash_at(position);
      std::size_t number = self.home_number(hash);
      for (std::size_t step = 1; fills[number] == kSlots; ++step) [[unlikely]] {
        self.lines_[number].marks() |= spill_bit(hash);
        number = (number + step) & (self.lines() - 1);
        if (fills[number] < kSlots)
          self.lines_[number].marks() |= 1U << (kGuestShift + fills[number]);
      }
      self.lines_[number].words[fills[number]++] = position - self.probe(hash);
    }
  }

  // Takes the contents of an index of half as many lines, which is fit only for release afterwards.
  template <class HashAt>
  void split_from(TagIndex half, HashAt hash_at) {
    assert(lines() == 2 * half.lines());
    // A list of the guests grows over the lines already read.
    auto* const guests = reinterpret_cast<std::byte*>(half.lines_);
    std::size_t guest_count = 0;
    Line* const lower = lines_;
    Line* const upper = lines_ + half.lines();
    for (std::size_t number = 0; number < half.lines(); ++number) {
      Line& line = half.lines_[number];
      split_line(line, half.mask_ + 1, lower[number], upper[number]);
      std::uint32_t slots = line.marks() >> kGuestShift;
      for (; slots != 0; slots &= slots - 1) {
        const int slot = std::countr_zero(slots);
        const std::uint32_t position = (line.words[slot] & half.mask_) - 1;
        simd::write(guests + sizeof(position) * guest_count++, position);
        lower[number].words[slot] = upper[number].words[slot] = 0;
      }
      lower[number].marks() = upper[number].marks() = 0;
    }
    size_ = half.size_;
    for (std::size_t i = 0; i < guest_count; ++i) {
      const auto position = simd::read<std::uint32_t>(guests + sizeof(std::uint32_t) * i);
      place(hash_at(position), position);
    }
  }

 private:
  using Words = simd::hn::CappedTag<std::uint32_t, simd::kLanes / sizeof(std::uint32_t)>;
  static constexpr int kStride = simd::kLanes / sizeof(std::uint32_t);

  static std::uint32_t spill_bit(std::uint64_t hash) { return 1U << (hash % 16); }
  std::uint32_t probe(std::uint64_t hash) const { return static_cast<std::uint32_t>(hash) | mask_; }
  std::size_t home_number(std::uint64_t hash) const { return (hash & mask_) >> kSpanBits; }
  Line* home(std::uint64_t hash)
      const {  // Masks and scales, which is one instruction less than shifting down and up again.
    const std::size_t offset =
        (hash & mask_ & ~((1U << kSpanBits) - 1)) * (sizeof(Line) >> kSpanBits);
    return reinterpret_cast<Line*>(reinterpret_cast<std::byte*>(lines_) + offset);
  }
  // Steps of 1, 2, 3 and so on visit every line once.
  Line* after(const Line* line, std::size_t step) const {
    return lines_ + ((line - lines_ + step) & (lines() - 1));
  }

  template <class Test>
  HWY_INLINE static std::uint32_t slots_where(const Line* line, Test test) {
    std::uint32_t slots = 0;
#pragma GCC unroll 4
    for (int first = 0; first < kSlots; first += kStride) {
      slots |= simd::lane_bits(Words(), test(simd::hn::Load(Words(), &line->words[first])))
               << first;
    }
    return slots & kAllSlots;
  }

  // Another tag, or an empty word, leaves a sum that is too large for a position.
  HWY_INLINE Candidates candidates(Line* line, std::uint64_t hash) const {
    namespace hn = simd::hn;
    const auto probes = hn::Set(Words(), probe(hash));
    const auto limits = hn::Set(Words(), mask_);
    return {line, probe(hash),
            slots_where(line, [&](auto words) { return hn::Lt(hn::Add(words, probes), limits); })};
  }

  HWY_INLINE static std::uint32_t empty_slots(const Line* line) {
    return slots_where(line,
                       [](auto words) { return simd::hn::Eq(words, simd::hn::Zero(Words())); });
  }

  HWY_INLINE void place(std::uint64_t hash, std::uint32_t position) {
    assert(position < position_limit());
    Line* line = home(hash);
    const std::uint32_t empty = empty_slots(line);
    if (empty == 0) [[unlikely]]
      return place_guest(hash, position);
    line->words[std::countr_zero(empty)] = position - probe(hash);
  }

  [[gnu::noinline]] void place_guest(std::uint64_t hash, std::uint32_t position) {
    Line* line = home(hash);
    for (std::size_t step = 1; empty_slots(line) == 0; line = after(line, step++)) {
      line->marks() |= spill_bit(hash);
    }
    const int slot = std::countr_zero(empty_slots(line));
    line->words[slot] = position - probe(hash);
    line->marks() |= 1U << (kGuestShift + slot);
  }

  // Words keep their slots, since a line need not be packed.
  HWY_INLINE static void split_line(const Line& line, std::uint32_t bit, Line& lower, Line& upper) {
    namespace hn = simd::hn;
    const auto bits = hn::Set(Words(), bit);
    for (int first = 0; first < kSlots; first += kStride) {
      const auto words = hn::Load(Words(), &line.words[first]);
      const auto stays = hn::TestBit(words, bits);
      hn::Store(hn::IfThenZeroElse(stays, words), Words(), &upper.words[first]);
      hn::Store(hn::IfThenElseZero(stays, hn::Xor(words, bits)), Words(), &lower.words[first]);
    }
  }

  Line* lines_;
  std::uint32_t mask_;  // The position bits of a word.
  std::uint32_t size_;
};

}  // namespace strdict
