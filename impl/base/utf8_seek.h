// Finding and reading one code point of valid UTF-8 without a branch on its bytes.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "strdict/impl/base/bit_extract.h"
#include "strdict/impl/base/byte_vectors.h"
#include "strdict/impl/base/utf8.h"

namespace strdict::utf8 {

// `read_point` loads a whole word, so this many bytes must follow the text.
inline constexpr std::size_t kReadPadding = 3;
// `start_bits` loads backwards from the text's end, so this many bytes must precede the text.
inline constexpr std::size_t kSeekMargin = 16;

// How many continuation bytes follow a first byte.
constexpr std::size_t continuations_after(std::uint8_t first) {
  return 0xE5000000U >> (first >> 4 << 1) & 3;  // Two bits for each high nibble.
}

namespace internal {

// The payload bits of a sequence at the top of a word, by its count of continuation bytes.
inline constexpr std::array<std::uint32_t, 4> kPayload = {0x7F000000, 0x1F3F0000, 0x0F3F3F00,
                                                          0x073F3F3F};

inline constexpr auto kPayloadByNibble = [] {
  std::array<std::uint32_t, 16> table{};
  for (std::size_t nibble = 0; nibble < 16; ++nibble) {
    table[nibble] = kPayload[continuations_after(static_cast<std::uint8_t>(nibble << 4))];
  }
  return table;
}();

}  // namespace internal

inline char32_t read_point(const std::uint8_t* first) {
  const std::uint32_t word = std::byteswap(simd::read<std::uint32_t>(first));
  return bits::extract_payload(word, internal::kPayloadByNibble[word >> 28]);
}

// Sooner done than the above, because the mask does not wait for the text.
inline char32_t read_point(const std::uint8_t* first, std::size_t continuations) {
  const std::uint32_t word = std::byteswap(simd::read<std::uint32_t>(first));
  return bits::extract_payload(word, internal::kPayload[continuations]);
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

// `start_bits` where a whole chunk can be read.
HWY_INLINE std::uint64_t start_bits(const std::uint8_t* from) {
  return ~simd::signed_below_in_chunk(from, 0xC0);
}

// The offset of the code point that is `points` after the one at `offset`. `starts_at(offset)`
// gives the `start_bits` there.
template <class StartsAt>
HWY_INLINE std::size_t skip_by_chunks(std::size_t offset, std::size_t points, StartsAt starts_at) {
  for (;; offset += simd::kChunk) {
    const std::uint64_t starts = starts_at(offset);
    if (points < bits::count(starts)) return offset + bits::select(starts, points);
    points -= bits::count(starts);
  }
}

// The same within `text`, which may end right there.
HWY_INLINE std::size_t skip_points(std::string_view text, std::size_t offset, std::size_t points) {
  const std::uint8_t* bytes = bytes_of(text);
  // So many code points fill the chunk, which therefore needs no test against the end.
  for (; points >= simd::kChunk; offset += simd::kChunk) {
    points -= bits::count(start_bits(bytes + offset));
  }
  return skip_by_chunks(offset, points,
                        [&](std::size_t at) { return start_bits(bytes + at, text.size() - at); });
}

// Calls `visit` with each code point of text that has the margin and the padding.
template <class Visit>
HWY_INLINE void for_each_by_mask(std::string_view text, Visit&& visit) {
  for (std::size_t offset = 0; offset < text.size(); offset += simd::kChunk) {
    const std::uint8_t* chunk = bytes_of(text) + offset;
    const std::size_t size = std::min(text.size() - offset, simd::kChunk);
    for (std::uint64_t starts = start_bits(chunk, size) & bits::lowest(size); starts != 0;
         starts &= starts - 1) {
      visit(read_point(chunk + std::countr_zero(starts)));
    }
  }
}

}  // namespace strdict::utf8
