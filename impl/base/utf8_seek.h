// Finding and reading one code point of valid UTF-8 without a branch on its bytes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "strdict/impl/base/bit_extract.h"
#include "strdict/impl/base/byte_vectors.h"

namespace strdict::utf8 {

// `read_point` loads a whole word, so this many bytes must follow the text.
inline constexpr std::size_t kReadPadding = 3;
// `start_bits` loads backwards from the text's end, so this many bytes must precede the text.
inline constexpr std::size_t kSeekMargin = 16;

// How many continuation bytes follow a first byte.
inline std::size_t continuations_after(std::uint8_t first) {
  return 0xE5000000U >> (first >> 4 << 1) & 3;  // Two bits for each high nibble.
}

inline char32_t read_point(const std::uint8_t* first, std::size_t continuations) {
  static constexpr std::array<std::uint32_t, 4> kPayload = {0x7F000000, 0x1F3F0000, 0x0F3F3F00,
                                                            0x073F3F3F};
  return bits::extract_payload(__builtin_bswap32(simd::read<std::uint32_t>(first)),
                               kPayload[continuations]);
}

inline char32_t read_point(const std::uint8_t* first) {
  return read_point(first, continuations_after(*first));
}

// A bit for each of the next 64 bytes that starts a code point. Those past `available` are set.
HWY_INLINE std::uint64_t start_bits(const std::uint8_t* from, std::size_t available) {
  if constexpr (simd::kHasByteMasks) {
    return ~simd::signed_below(simd::load_first(from, available), 0xC0);
  } else {
    const auto piece = [](const std::uint8_t* start) {
      return simd::signed_below(simd::hn::LoadU(simd::hn::Full128<std::uint8_t>(), start), 0xC0);
    };
    if (available <= kSeekMargin) {
      return ~(piece(from + available - kSeekMargin) >> (kSeekMargin - available));
    }
    std::uint64_t continuations = 0;
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < simd::kChunk; lane += kSeekMargin) {
      const std::size_t start = std::min(lane, available - kSeekMargin);
      continuations |= piece(from + start) << start;
    }
    return ~continuations;
  }
}

// The bytes that the next `points` code points take. `available` bytes hold at least that many.
HWY_INLINE std::size_t skip_points(const std::uint8_t* from, std::size_t available,
                                   std::size_t points) {
  std::size_t offset = 0;
  // So many code points fill the vector, which therefore needs no test against the end.
  for (; points >= simd::kChunk; offset += simd::kLanes) {
    points -= simd::kLanes - bits::count(simd::signed_below(simd::load(from + offset), 0xC0));
  }
  for (;; offset += simd::kChunk) {
    const std::uint64_t starts = start_bits(from + offset, available - offset);
    if (points < bits::count(starts)) return offset + bits::select(starts, points);
    points -= bits::count(starts);
  }
}

}  // namespace strdict::utf8
