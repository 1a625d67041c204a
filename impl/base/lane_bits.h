// A vector comparison's result as an integer, for up to 16 lanes.
#pragma once

#include <array>
#include <cstdint>

#include "strdict/impl/base/byte_vectors.h"

namespace strdict::simd {

// Reads back just the bytes that Highway wrote: a wider read goes through the stack, and stalls.
template <class Tag>
HWY_INLINE std::uint32_t lane_bits(Tag tag, hn::Mask<Tag> mask) {
  static_assert(hn::MaxLanes(Tag()) <= 16);
  std::array<std::uint8_t, 8> bytes;
  hn::StoreMaskBits(tag, mask, bytes.data());
  return hn::MaxLanes(Tag()) > 8 ? read<std::uint16_t>(bytes.data()) : bytes[0];
}

}  // namespace strdict::simd
