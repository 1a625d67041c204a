// A hash index of 2^k cache lines that leads from a hash to positions in somebody else's array.
//
//   line:  | 15 words | marks |                 tagged_line.h
//   word:  | tag, inverted | position + 1 |     0 is an empty word
//   hash:  | tag           | line | spill |     its low 32 bits
//
// One addition and one minimum search a whole line. A word that finds its home line full
// becomes a guest in a later one and sets its spill bit in each line that it passes, so nearly
// every search, failed or not, ends in the first line.
//
// Positions take just the bits that the hash spends on choosing a line. When the index doubles, the
// lowest bit of a tag says which of two lines the word goes to, and then joins the position. So
// growth streams through the index, and hashes only the guests again.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

#include "strdict/impl/dict/tagged_line.h"

namespace strdict {

// Positions stay below 2^kSpanBits times the line count, less one. A plain handle that can sit in
// a union: its owner calls `release`.
template <int kSpanBits>
class TagIndex {
  using Line = TagLine;

 public:
  // The average at which an index is full; chosen on dict `hit` and `miss` against bytes.
  static constexpr std::size_t kWordsPerLine = 12;
  // A word keeps at least one bit of tag, and a count of words fits an int32_t.
  static constexpr std::size_t kMaxLines = std::size_t{1} << std::min(31 - kSpanBits, 26);

  // The lowest position in one line that may belong to a hash.
  struct Candidate {
    Line* line;
    std::uint32_t probe;  // Added to a word of the same tag, gives its position.
    std::uint32_t position;
    bool exists;  // Another tag, or an empty word, leaves a sum that is too large for a position.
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
  void* trailer() const { return line_at(std::size_t{mask_} + 1); }

  void clear() {
    std::memset(static_cast<void*>(lines_), 0, lines() * sizeof(Line));
    size_ = 0;
  }
  // Needs as many lines as `other` has.
  void copy_from(const TagIndex& other, std::size_t trailer_bytes) {
    std::memcpy(lines_, other.lines_, lines() * sizeof(Line) + trailer_bytes);
    size_ = other.size_;
  }

  HWY_INLINE void prefetch(std::uint64_t hash) const { __builtin_prefetch(home(hash)); }
  // The line that guests try first.
  HWY_INLINE void prefetch_next(std::uint64_t hash) const {
    __builtin_prefetch(after(home(hash), 1));
  }
  HWY_INLINE bool spilled(std::uint64_t hash) const { return home(hash)->spilled(hash); }
  HWY_INLINE Candidate glance(std::uint64_t hash) const { return candidate(home(hash), hash, 0); }

  // A candidate whose position is accepted, if there is one.
  template <class Accepts>
  HWY_INLINE Candidate search(std::uint64_t hash, Accepts&& accepts) const {
    Line* line = home(hash);
    for (std::size_t step = 1;; line = after(line, step++)) {
      Candidate found = candidate(line, hash, 0);
      for (; found.exists; found = candidate(line, hash, found.position + 1)) {
        if (accepts(found.position)) return found;
      }
      if (!line->spilled(hash) || step == lines()) return found;
    }
  }

  // Needs size() < kWordsPerLine * lines().
  HWY_INLINE void add(std::uint64_t hash, std::uint32_t position) {
    ++size_;
    place(hash, position);
  }
  // The same, after the hash's `glance`.
  HWY_INLINE void add(const Candidate& glanced, std::uint64_t hash, std::uint32_t position) {
    assert(position < position_limit());
    ++size_;
    if (!glanced.line->add(position - glanced.probe)) [[unlikely]]
      place_guest(hash, position);
  }

  HWY_INLINE void remove_at_home(const Candidate& found) {
    --size_;
    found.line->remove_own(found.position - found.probe);
  }
  void remove(const Candidate& found) {
    --size_;
    found.line->remove(found.position - found.probe);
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
      const std::uint32_t word = position - self.probe(hash);
      std::size_t number = self.home_number(hash);
      if (fills[number] < Line::kSlots) [[likely]] {
        self.lines_[number].put(fills[number]++, word);
        continue;
      }
      for (std::size_t step = 1; fills[number] == Line::kSlots; ++step) {
        self.lines_[number].note_spill(hash);
        number = (number + step) & (self.lines() - 1);
      }
      self.lines_[number].put_guest(fills[number]++, word);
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
      half.lines_[number].split(
          half.mask_ + 1, lower[number], upper[number], [&](std::uint32_t word) {
            simd::write(guests + sizeof(word) * guest_count++, (word & half.mask_) - 1);
          });
    }
    size_ = half.size_;
    for (std::size_t i = 0; i < guest_count; ++i) {
      const auto position = simd::read<std::uint32_t>(guests + sizeof(std::uint32_t) * i);
      place(hash_at(position), position);
    }
  }

 private:
  std::uint32_t probe(std::uint64_t hash) const { return static_cast<std::uint32_t>(hash) | mask_; }
  std::size_t home_number(std::uint64_t hash) const { return (hash & mask_) >> kSpanBits; }
  Line* home(std::uint64_t hash) const { return line_at(hash & mask_ & ~((1U << kSpanBits) - 1)); }
  // Takes a line's number before it is shifted down, which saves shifting it up again.
  Line* line_at(std::size_t shifted) const {
    const std::size_t offset = shifted * sizeof(Line) >> kSpanBits;
    return reinterpret_cast<Line*>(reinterpret_cast<std::byte*>(lines_) + offset);
  }
  // Steps of 1, 2, 3 and so on visit every line once.
  Line* after(const Line* line, std::size_t step) const {
    return lines_ + ((line - lines_ + step) & (lines() - 1));
  }

  // Positions below `from` wrap round, to sums that are too large.
  HWY_INLINE Candidate candidate(Line* line, std::uint64_t hash, std::uint32_t from) const {
    const std::uint32_t above = line->least_sum(probe(hash) - from);
    return {line, probe(hash), from + above, above < mask_ - from};
  }

  HWY_INLINE void place(std::uint64_t hash, std::uint32_t position) {
    assert(position < position_limit());
    if (!home(hash)->add(position - probe(hash))) [[unlikely]]
      place_guest(hash, position);
  }

  [[gnu::noinline]] void place_guest(std::uint64_t hash, std::uint32_t position) {
    Line* line = home(hash);
    std::size_t step = 1;
    do {
      line->note_spill(hash);
      line = after(line, step++);
    } while (!line->add_guest(position - probe(hash)));
  }

  Line* lines_;
  std::uint32_t mask_;  // The position bits of a word.
  std::uint32_t size_;
};

}  // namespace strdict
