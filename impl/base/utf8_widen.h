// Valid UTF-8 to 32-bit code points, a vector at a time. Reads nothing outside the text.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "strdict/impl/base/byte_vectors.h"
#include "strdict/impl/base/utf8.h"

namespace strdict::utf8 {

// `widen` may write this many elements past the last code point.
inline constexpr std::size_t kWidenSlack = simd::kLanes / 4;
// Four code points a vector do not repay the shuffles.
inline constexpr bool kWidensByVector = simd::kLanes > 16;

namespace internal {

using Words = simd::hn::Repartition<std::uint32_t, simd::Bytes>;
inline constexpr std::size_t kWords = simd::kLanes / 4;

// Lane i gets bytes i to i + 3, big-endian.
HWY_INLINE auto sliding_words(simd::Vector bytes) {
  namespace hn = simd::hn;
  // Byte shuffles stay within 16 bytes, so each such block is first given the two words it needs.
  static constexpr std::array<std::int32_t, 16> kSpread = {0, 1, 0, 0, 1, 2, 0, 0,
                                                           2, 3, 0, 0, 3, 4, 0, 0};
  static constexpr std::array<std::uint8_t, 16> kSlide = {3, 2, 1, 0, 4, 3, 2, 1,
                                                          5, 4, 3, 2, 6, 5, 4, 3};
  const auto spread = hn::TableLookupLanes(hn::BitCast(Words(), bytes),
                                           hn::SetTableIndices(Words(), kSpread.data()));
  return hn::BitCast(Words(), hn::TableLookupBytes(hn::BitCast(simd::Bytes(), spread),
                                                   hn::LoadDup128(simd::Bytes(), kSlide.data())));
}

// The entry of `table` for the high nibble of each byte.
template <class Tag>
HWY_INLINE auto by_nibble(const std::array<std::uint8_t, 16>& table, Tag tag,
                          simd::hn::Vec<Tag> lanes) {
  namespace hn = simd::hn;
  const hn::Repartition<std::uint8_t, Tag> bytes;
  const auto nibbles = hn::ShiftRight<4>(hn::BitCast(bytes, lanes));
  return hn::BitCast(tag, simd::look_up(table, nibbles));
}

// Each lane holds a sequence at its bottom, big-endian, and zeros above.
template <class Tag>
HWY_INLINE auto decode_sequences(Tag tag, simd::hn::Vec<Tag> words) {
  namespace hn = simd::hn;
  static constexpr std::array<std::uint8_t, 16> kPayload = {127, 127, 127, 127, 127, 127, 127, 127,
                                                            63,  63,  63,  63,  31,  31,  15,  7};
  words = hn::And(words, by_nibble(kPayload, tag, words));
  const auto even_bytes = hn::Set(tag, 0x00FF00FF);
  words = hn::OrAnd(hn::ShiftRight<2>(hn::AndNot(even_bytes, words)), words, even_bytes);
  const auto low_half = hn::Set(tag, 0xFFFF);
  return hn::OrAnd(hn::ShiftRight<4>(hn::AndNot(low_half, words)), words, low_half);
}

// Each lane holds a sequence at its top, and whatever followed it below.
HWY_INLINE auto decode_words(simd::hn::Vec<Words> words) {
  namespace hn = simd::hn;
  static constexpr std::array<std::uint8_t, 16> kBitsBelow = {24, 24, 24, 24, 24, 24, 24, 24,
                                                              0,  0,  0,  0,  16, 16, 8,  0};
  return decode_sequences(
      Words(), hn::Shr(words, hn::ShiftRight<24>(by_nibble(kBitsBelow, Words(), words))));
}

// Packs one undecoded word for each code point, so that decoding has no idle lanes. Gives the
// count.
inline std::size_t gather_words(std::string_view text, std::uint32_t* out) {
  namespace hn = simd::hn;
  std::size_t count = 0;
  const auto gather = [&](simd::Vector bytes) {
    const auto words = sliding_words(bytes);
    const auto starts = hn::Ne(hn::ShiftRight<30>(words), hn::Set(Words(), 2));
    hn::StoreU(hn::Compress(words, starts), Words(), out + count);
    count += hn::CountTrue(Words(), starts);
  };
  const std::uint8_t* bytes = bytes_of(text);
  std::size_t offset = 0;
  for (; offset + simd::kLanes <= text.size(); offset += kWords) gather(simd::load(bytes + offset));
  for (; offset < text.size(); offset += kWords) {
    gather(simd::load_first(bytes + offset, text.size() - offset));
  }
  return count - (offset - text.size());  // Less the zeros that padded the last vector.
}

HWY_INLINE void decode_in_place(std::uint32_t* words) {
  simd::hn::StoreU(decode_words(simd::hn::LoadU(Words(), words)), Words(), words);
}

// Calls `use(piece, room)` with pieces of whole code points, and room for a word a byte.
template <class Use>
HWY_INLINE void for_each_piece(std::string_view text, Use&& use) {
  constexpr std::size_t kPieceBytes = 1024;
  alignas(simd::kChunk) std::array<std::uint32_t, kPieceBytes + kWidenSlack> room;
  while (!text.empty()) {
    std::size_t size = std::min(text.size(), kPieceBytes);
    while (size < text.size() && is_continuation(bytes_of(text)[size])) --size;
    use(text.substr(0, size), room.data());
    text.remove_prefix(size);
  }
}

}  // namespace internal

// Writes the code points of `text` and returns how many there were.
inline std::size_t widen(std::string_view text, std::uint32_t* out) {
  std::size_t count = 0;
  if constexpr (kWidensByVector) {
    count = internal::gather_words(text, out);
    for (std::size_t done = 0; done < count; done += internal::kWords) {
      internal::decode_in_place(out + done);
    }
  } else {
    for_each(text, [&](char32_t point) { out[count++] = point; });
  }
  return count;
}

// Calls `visit(points, count)` with the code points of `text`, a batch at a time.
template <class Visit>
void for_each_batch(std::string_view text, Visit&& visit) {
  internal::for_each_piece(
      text, [&](std::string_view piece, std::uint32_t* room) { visit(room, widen(piece, room)); });
}

// Calls `visit` with each code point. The next vector is decoded while this one is visited.
template <class Visit>
HWY_INLINE void for_each_by_vector(std::string_view text, Visit&& visit) {
  using internal::kWords;
  internal::for_each_piece(
      text, [&](std::string_view piece, std::uint32_t* points) __attribute__((always_inline)) {
        const std::uint32_t* const end = points + internal::gather_words(piece, points);
        internal::decode_in_place(points);
        for (; points + kWords < end; points += kWords) {
          internal::decode_in_place(points + kWords);
          for (std::size_t i = 0; i < kWords; ++i) visit(char32_t{points[i]});
        }
        for (; points < end; ++points) visit(char32_t{*points});
      });
}

}  // namespace strdict::utf8
