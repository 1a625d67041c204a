// Bit operations that BMI2 does in one or two instructions, each beside its portable twin.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

// Zen 1 and 2 have pext and pdep, but in microcode that is slower than the twins.
#if defined(__BMI2__) && !defined(__znver1__) && !defined(__znver2__)
#define STRDICT_FAST_PEXT 1
#include <immintrin.h>
#endif

namespace strdict::bits {

inline std::size_t count(std::uint64_t word) {
  return static_cast<std::size_t>(std::popcount(word));
}

// Calls `visit` with the number of each set bit, from the lowest.
template <class Visit>
[[gnu::always_inline]] inline void for_each(std::uint64_t word, Visit&& visit) {
  for (; word != 0; word &= word - 1) visit(static_cast<std::size_t>(std::countr_zero(word)));
}

namespace portable {

// A word whose lowest `count` bits are set. Needs count < 256.
inline std::uint64_t lowest(std::size_t count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

// The bits of `word` that `mask` picks, packed at the bottom. Each moves down by the number of
// gaps below it, one binary digit of that number a round.
inline std::uint64_t extract(std::uint64_t word, std::uint64_t mask) {
  word &= mask;
  std::uint64_t gaps = ~mask << 1;
#pragma GCC unroll 6
  for (int distance = 1; distance < 64; distance *= 2) {
    std::uint64_t odd = gaps;
#pragma GCC unroll 6
    for (int span = 1; span < 64; span *= 2) odd ^= odd << span;
    const std::uint64_t moving = mask & odd;
    mask = (mask ^ moving) | moving >> distance;
    word = (word & ~moving) | (word & moving) >> distance;
    gaps &= ~odd;
  }
  return word;
}

// Where the set bit with `rank` set bits below it is, or 64 if there is none. Needs rank < 64.
inline std::size_t select(std::uint64_t word, std::size_t rank) {
  if (rank >= count(word)) return 64;
  std::size_t position = 0;
#pragma GCC unroll 6
  for (std::size_t span = 32; span > 0; span /= 2) {
    position += span * std::size_t{count(word & lowest(position + span)) <= rank};
  }
  return position;
}

// `extract` for a mask that picks the payload of a UTF-8 sequence at the top of a big-endian word.
inline std::uint32_t extract_payload(std::uint32_t word, std::uint32_t mask) {
  word = (word & mask) >> std::countr_zero(mask);
  word = (word & 0x00FF00FF) | (word & 0xFF00FF00) >> 2;
  return (word & 0xFFFF) | (word & 0xFFFF0000) >> 4;
}

}  // namespace portable

#ifdef STRDICT_FAST_PEXT

inline std::uint64_t lowest(std::size_t count) {
  return _bzhi_u64(~std::uint64_t{0}, static_cast<unsigned>(count));
}

inline std::uint64_t extract(std::uint64_t word, std::uint64_t mask) {
  return _pext_u64(word, mask);
}

inline std::size_t select(std::uint64_t word, std::size_t rank) {
  return static_cast<std::size_t>(std::countr_zero(_pdep_u64(std::uint64_t{1} << rank, word)));
}

inline std::uint32_t extract_payload(std::uint32_t word, std::uint32_t mask) {
  return _pext_u32(word, mask);
}

#else

using portable::extract;
using portable::extract_payload;
using portable::lowest;
using portable::select;

#endif

}  // namespace strdict::bits
