// What can be learnt of UTF-8 at the speed of reading it, and must be known to size its storage.
// Nothing here validates, and nothing reads outside the text.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "strdict/impl/base/bit_extract.h"
#include "strdict/impl/base/byte_vectors.h"
#include "strdict/impl/base/utf8.h"

namespace strdict::utf8 {

namespace internal {

inline constexpr std::size_t kStride = 4 * simd::kLanes;

HWY_INLINE bool stride_is_ascii(const std::uint8_t* from) {
  const auto pair = [](const std::uint8_t* first) {
    return simd::hn::Or(simd::load(first), simd::load(first + simd::kLanes));
  };
  return simd::signed_below(simd::hn::Or(pair(from), pair(from + 2 * simd::kLanes)), 0) == 0;
}

// Calls `visit` with each vector of the text, the last padded with zeros.
template <class Visit>
HWY_INLINE void for_each_vector(std::string_view text, Visit visit) {
  const std::uint8_t* from = bytes_of(text);
  std::size_t left = text.size();
  for (; left > simd::kLanes; left -= simd::kLanes, from += simd::kLanes) visit(simd::load(from));
  visit(simd::load_first(from, left));
}

}  // namespace internal

// For short text: it does not stop early.
HWY_INLINE bool is_ascii(std::string_view text) {
  if constexpr (!simd::kHasByteMasks) {
    // Overlapping words, since a part of a vector would have to go through memory.
    std::uint64_t all = 0;
    if (text.size() < 8) {
      for (const char byte : text) all |= static_cast<std::uint8_t>(byte);
    } else {
      all = simd::read<std::uint64_t>(text.data() + text.size() - 8);
      for (std::size_t at = 0; at + 8 < text.size(); at += 8) {
        all |= simd::read<std::uint64_t>(text.data() + at);
      }
    }
    return (all & 0x8080808080808080) == 0;
  }
  std::uint64_t high = 0;
  internal::for_each_vector(text, [&](auto bytes) { high |= simd::signed_below(bytes, 0); });
  return high == 0;
}

// How many ASCII bytes the text starts with.
inline std::size_t ascii_head(std::string_view text) {
  const std::uint8_t* bytes = bytes_of(text);
  std::size_t head = 0;
  while (head + internal::kStride <= text.size() && internal::stride_is_ascii(bytes + head)) {
    head += internal::kStride;
  }
  for (; head < text.size(); head += simd::kLanes) {
    const auto high = simd::signed_below(simd::load_first(bytes + head, text.size() - head), 0);
    if (high != 0) return head + static_cast<std::size_t>(std::countr_zero(high));
  }
  return text.size();
}

// How many ASCII bytes the text ends with.
inline std::size_t ascii_tail(std::string_view text) {
  const std::uint8_t* bytes = bytes_of(text);
  std::size_t end = text.size();
  while (end >= internal::kStride && internal::stride_is_ascii(bytes + end - internal::kStride)) {
    end -= internal::kStride;
  }
  while (end > 0) {
    const std::size_t step = std::min(end, simd::kLanes);
    end -= step;
    const auto high = simd::signed_below(simd::load_first(bytes + end, step), 0);
    if (high != 0) return text.size() - end - static_cast<std::size_t>(std::bit_width(high));
  }
  return text.size();
}

inline std::size_t count_points(std::string_view text) {
  std::size_t points = text.size();
  internal::for_each_vector(
      text, [&](auto bytes) { points -= bits::count(simd::signed_below(bytes, 0xC0)); });
  return points;
}

// The bytes that a fixed-width array needs for each code point of valid text, as a power of two.
inline unsigned fixed_width_shift(std::string_view text) {
  simd::Vector largest = simd::hn::Zero(simd::Bytes());
  internal::for_each_vector(text, [&](auto bytes) { largest = simd::hn::Max(largest, bytes); });
  return unsigned{simd::at_least(largest, 0xC4) != 0} +
         unsigned{simd::at_least(largest, 0xF0) != 0};
}

struct Survey {
  std::size_t size = 0;
  std::size_t length = 0;
  std::size_t head = 0;  // ASCII bytes at the start; `size` if there are no others.
  std::size_t tail = 0;  // The same at the end.
  // The fewest and most continuation bytes that a non-ASCII code point has.
  unsigned fewest = 3;
  unsigned most = 0;

  // The survey of this text followed by another.
  Survey then(const Survey& next) const {
    return {.size = size + next.size,
            .length = length + next.length,
            .head = head == size ? size + next.head : head,
            .tail = next.tail == next.size ? tail + next.size : next.tail,
            .fewest = std::min(fewest, next.fewest),
            .most = std::max(most, next.most)};
  }
};

// `head` is the text's `ascii_head`.
inline Survey survey(std::string_view text, std::size_t head) {
  namespace hn = simd::hn;
  Survey result{.size = text.size(), .length = text.size(), .head = head, .tail = head};
  if (head == text.size()) return result;
  result.tail = ascii_tail(text);

  // Inverting the top two bits puts the first bytes of longer sequences below all other bytes.
  const simd::Vector top_bits = hn::Set(simd::Bytes(), 0xC0);
  simd::Vector smallest = top_bits;
  simd::Vector largest = hn::Zero(simd::Bytes());
  std::size_t continuations = 0;
  internal::for_each_vector(text.substr(head, text.size() - head - result.tail), [&](auto bytes) {
    continuations += bits::count(simd::signed_below(bytes, 0xC0));
    smallest = hn::Min(smallest, hn::Xor(bytes, top_bits));
    largest = hn::Max(largest, bytes);
  });
  const auto all_at_least = [&](std::uint8_t first) {
    return unsigned{simd::at_least(smallest, first ^ 0xC0) == bits::lowest(simd::kLanes)};
  };
  const auto any_at_least = [&](std::uint8_t first) {
    return unsigned{simd::at_least(largest, first) != 0};
  };
  result.length -= continuations;
  result.fewest = 1 + all_at_least(0xE0) + all_at_least(0xF0);
  result.most = 1 + any_at_least(0xE0) + any_at_least(0xF0);
  return result;
}

}  // namespace strdict::utf8
