// The allocation behind BlockedString, and how one is built. blocked.h has the layout.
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

namespace strdict {

struct BlockedBlock : CountedHeader {
  static constexpr std::size_t kPoints = 64;
  // In `shift`: each block has its own.
  static constexpr std::uint8_t kPerBlock = 3;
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

  bool is_flat() const { return shift != kPerBlock; }
  std::uint8_t* bytes() const {
    return reinterpret_cast<std::uint8_t*>(const_cast<BlockedBlock*>(this) + 1);
  }
  std::string_view stored() const { return {reinterpret_cast<const char*>(bytes()), size}; }

  // From `position` to the end of its block, or of a flat string. Needs position < length.
  HWY_INLINE PointArray run_from(std::size_t position) const {
    if (is_flat()) return {bytes() + (position << shift), length - position, shift};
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

// A source gives its code points in order. `joined_bits(count)` consumes some and returns a value
// that is as wide as the widest, and is ASCII only if all are. `copy_to(count, out, shift)`
// consumes and stores some, a block at a time. A copy of a source starts where the original stood.
//
// The result depends only on the code points, so equal strings have equal bytes.
template <class Source>
Counted<BlockedBlock> build_blocked(std::size_t length, Source source) {
  using Block = BlockedBlock;
  Block::refuse_past_limit(length);
  Source first_pass = source;
  if (length <= Block::kPoints) {
    const char32_t bits = first_pass.joined_bits(length);
    auto result = Block::allocate(length, length << shift_for(bits), shift_for(bits), bits < 0x80);
    source.copy_to(length, result->bytes(), shift_for(bits));
    return result;
  }

  const std::size_t blocks = Block::blocks_for(length);
  const auto points_in = [length](std::size_t block) {
    return std::min(Block::kPoints, length - block * Block::kPoints);
  };

  PointScratch scratch(blocks / 4 + 1);
  auto* shifts = static_cast<std::uint8_t*>(scratch.data());
  char32_t joined = 0;
  std::size_t blocked_size = blocks * sizeof(std::uint32_t);
  for (std::size_t block = 0; block < blocks; ++block) {
    const char32_t bits = first_pass.joined_bits(points_in(block));
    joined |= bits;
    shifts[block] = static_cast<std::uint8_t>(shift_for(bits));
    blocked_size += points_in(block) << shifts[block];
  }

  const unsigned widest = shift_for(joined);
  const bool flat = blocked_size >= length << widest;
  const std::size_t size = flat ? length << widest : blocked_size;
  auto result = Block::allocate(length, size, flat ? widest : Block::kPerBlock, joined < 0x80);

  std::size_t offset = flat ? 0 : blocks * sizeof(std::uint32_t);
  for (std::size_t block = 0; block < blocks; ++block) {
    const unsigned shift = flat ? widest : shifts[block];
    if (!flat) {
      const std::size_t origin = offset - (block * Block::kPoints << shift);
      simd::write(result->bytes() + block * 4, static_cast<std::uint32_t>(origin + shift));
    }
    source.copy_to(points_in(block), result->bytes() + offset, shift);
    offset += points_in(block) << shift;
  }
  return result;
}

}  // namespace strdict
