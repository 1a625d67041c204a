// Iterates over UTF-8 that has length planes, a row of 64 code points at a time. The planes say
// where each sequence lies, so four at a time go to their lanes in one shuffle, and nothing waits
// for the text.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "strdict/impl/base/byte_vectors.h"
#include "strdict/impl/base/utf8_widen.h"

namespace strdict {

class PlaneDecoder {
 public:
  static constexpr std::size_t kPoints = 64;
  using Row = std::array<std::uint64_t, 2>;  // Low bits and high bits; zeros past the text's end.

  // `row_at(first)` gives the row that starts at that code point. Reads nothing outside the text.
  template <class RowAt, class Visit>
  HWY_INLINE static void for_each(std::string_view text, std::size_t length, RowAt row_at,
                                  Visit& visit) {
    const std::uint8_t* cursor = utf8::bytes_of(text);
    const std::uint8_t* const end = cursor + text.size();
    std::array<std::uint8_t, 5 * kReach> padded_end;
    alignas(simd::kChunk) Points points;
    bool is_padded = false;
    for (std::size_t first = 0; first < length; first += kPoints) {
      if (length - first < kReach && !is_padded) {
        std::fill_n(std::copy(cursor, end, padded_end.data()), kReach, 0);
        cursor = padded_end.data();
        is_padded = true;
      }
      cursor = decode(row_at(first), cursor, points);
      const auto decoded = std::span(points).first(std::min(length - first, kPoints));
      for (const char32_t point : decoded) visit(point);
    }
  }

 private:
  using Group = simd::hn::FixedTag<std::uint8_t, 16>;
  using Points = std::array<std::uint32_t, kPoints>;

  // The code points that a row's loads can touch: the last takes 16 bytes for as few as 4.
  static constexpr std::size_t kReach = kPoints + 12;

  // Gives the end of the row's text.
  HWY_NOINLINE static const std::uint8_t* decode(Row row, const std::uint8_t* text, Points& out) {
    const auto [low, high] = row;
    namespace hn = simd::hn;
    constexpr std::uint64_t kNibbles = 0x0F0F0F0F0F0F0F0F;
    std::uint64_t even = (low & kNibbles) | (high & kNibbles) << 4;
    std::uint64_t odd = (low >> 4 & kNibbles) | (high & ~kNibbles);
    const auto next_four = [&text](std::uint64_t& groups) {
      const std::size_t lengths = groups & 0xFF;
      groups >>= 8;
      const auto order = hn::Load(Group(), kGroups.orders[lengths].data());
      const auto sequences = hn::TableLookupBytesOr0(hn::LoadU(Group(), text), order);
      text += kGroups.sizes[lengths];
      return sequences;
    };
#pragma GCC unroll 8
    for (std::size_t done = 0; done < kPoints; done += 8) {
      const auto first = next_four(even);
      const auto second = next_four(odd);
      store_decoded(hn::CappedTag<std::uint8_t, std::min<std::size_t>(simd::kLanes, 32)>(), first,
                    second, &out[done]);
    }
    return text;
  }

  // By four low bits, then four high bits, of continuation counts.
  struct Groups {
    alignas(16) std::array<std::array<std::uint8_t, 16>, 256> orders;
    std::array<std::uint8_t, 256> sizes;
  };
  static constexpr Groups kGroups = [] {
    constexpr std::uint8_t kZero = 0x80;
    Groups groups{};
    for (std::size_t lengths = 0; lengths < 256; ++lengths) {
      std::uint8_t& end = groups.sizes[lengths];
      for (std::size_t point = 0; point < 4; ++point) {
        const std::size_t size = 1 + (lengths >> point & 1) + 2 * (lengths >> (4 + point) & 1);
        end += size;
        for (std::size_t byte = 0; byte < 4; ++byte) {
          groups.orders[lengths][4 * point + byte] = byte < size ? end - 1 - byte : kZero;
        }
      }
    }
    return groups;
  }();

  template <class Tag, class Four>
  HWY_INLINE static void store_decoded(Tag tag, Four first, Four second, std::uint32_t* out) {
    namespace hn = simd::hn;
    const hn::Repartition<std::uint32_t, Tag> words;
    const auto store = [words](auto bytes, std::uint32_t* to) {
      hn::StoreU(utf8::internal::decode_sequences(words, hn::BitCast(words, bytes)), words, to);
    };
    if constexpr (hn::MaxLanes(Tag()) == 32) {
      store(hn::Combine(tag, second, first), out);
    } else {
      store(first, out);
      store(second, out + 4);
    }
  }
};

}  // namespace strdict
