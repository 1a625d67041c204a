// Which entries of an indexed dict are erased, kept apart so that no key has to mean "hole".
//
//   | oldest live position | positions popped | a bit for each position |
//
// A view of the trailer of the dict's index. Look-ups and insertions never touch it.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace strdict {

class Holes {
 public:
  static constexpr std::size_t bytes(std::size_t positions) {
    return sizeof(Header) + (positions / 64 + 1) * sizeof(std::uint64_t);
  }

  explicit Holes(void* memory) : header_(static_cast<Header*>(memory)) {}

  void reset(std::size_t positions) { std::memset(header_, 0, bytes(positions)); }

  std::uint32_t oldest() const { return header_->oldest; }
  std::uint32_t popped() const { return header_->popped; }
  bool has(std::size_t position) const { return (bits()[position / 64] & bit(position)) != 0; }

  void add(std::uint32_t position) {
    bits()[position / 64] |= bit(position);
    if (position != header_->oldest) return;
    while (has(++position)) {
    }
    header_->oldest = position;
  }

  // Gives up the last live position below `end`, and the holes after it. Returns that position.
  std::uint32_t pop(std::uint32_t end) {
    std::uint32_t position = end - 1;
    for (; has(position); --position) bits()[position / 64] &= ~bit(position);
    header_->popped += end - position;
    return position;
  }

  template <class Visit>
  void for_each_live(std::size_t end, Visit&& visit) const {
    for (std::size_t first = oldest() / 64 * std::size_t{64}; first < end; first += 64) {
      std::uint64_t live = ~bits()[first / 64];
      if (end - first < 64) live &= bit(end) - 1;
      for (; live != 0; live &= live - 1) visit(first + std::countr_zero(live));
    }
  }

 private:
  struct Header {
    std::uint32_t oldest;
    std::uint32_t popped;
  };

  static std::uint64_t bit(std::size_t position) { return std::uint64_t{1} << (position % 64); }
  std::uint64_t* bits() const { return reinterpret_cast<std::uint64_t*>(header_ + 1); }

  Header* header_;
};

}  // namespace strdict
