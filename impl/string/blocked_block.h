// The allocation behind BlockedString. blocked.h has the layout.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <stdexcept>
#include <string_view>

#include "strdict/impl/base/byte_vectors.h"
#include "strdict/impl/base/counted.h"
#include "strdict/impl/base/point_array.h"
#include "strdict/impl/string/blocked_patches.h"

namespace strdict {

struct BlockedBlock : CountedHeader {
  static constexpr std::size_t kPoints = 64;
  // In `shift`, the two forms that are not flat.
  static constexpr std::uint8_t kPerBlock = 3;
  static constexpr std::uint8_t kPatched = 4;
  // A read loads a whole word.
  static constexpr std::size_t kPadding = 3;
  // At four bytes each, with the table, every offset still fits an entry.
  static constexpr std::size_t kMaxLength = 1'000'000'000;

  static std::size_t blocks_for(std::size_t length) { return (length + kPoints - 1) / kPoints; }

  static void refuse_past_limit(std::size_t length) {
    if (length > kMaxLength) throw std::length_error("string too long for its block table");
  }

  static Counted<BlockedBlock> allocate(std::size_t length, std::size_t size, unsigned shift,
                                        bool ascii) {
    refuse_past_limit(length);
    auto block = Counted<BlockedBlock>::allocate(size + (shift == kPerBlock ? kPadding : 0));
    block->shift = static_cast<std::uint8_t>(shift);
    block->ascii = ascii;
    block->length = static_cast<std::uint32_t>(length);
    block->size = static_cast<std::uint32_t>(size);
    block->hash = 0;
    return block;
  }

  bool is_flat() const { return shift < kPerBlock; }
  bool has_table() const { return shift == kPerBlock; }
  std::uint8_t* bytes() const {
    return reinterpret_cast<std::uint8_t*>(const_cast<BlockedBlock*>(this) + 1);
  }
  std::string_view stored() const { return {reinterpret_cast<const char*>(bytes()), size}; }

  PatchedPoints patched() const { return {bytes(), length, size}; }

  // From `position` on, as far as the width surely stays the same. Needs position < length.
  HWY_INLINE PointArray run_from(std::size_t position) const {
    if (is_flat()) return {bytes() + (position << shift), length - position, shift};
    return has_table() ? rest_of_block(position) : patched().run_from(position);
  }
  HWY_INLINE PointArray rest_of_block(std::size_t position) const {
    const auto entry = simd::read<std::uint32_t>(bytes() + position / kPoints * 4);
    const unsigned own_shift = entry & 3;
    const std::uint32_t offset =
        (static_cast<std::uint32_t>(position) << own_shift) + (entry - own_shift);
    return {bytes() + offset, std::min(kPoints - position % kPoints, length - position), own_shift};
  }

  std::uint8_t shift;
  bool ascii;
  std::uint32_t length;
  std::uint32_t size;  // Of the table and the units.
  std::uint64_t hash;  // Zero until computed.
};

}  // namespace strdict
