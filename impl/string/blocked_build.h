// Chooses a blocked string's form, and fills it.
//
// A source gives its code points in order. `joined_bits(count)` consumes some and returns a value
// that is as wide as the widest, and is ASCII only if all are. `copy_to(count, out, shift)`
// consumes and stores some, a block at a time. A copy of a source starts where the original stood.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "strdict/impl/base/point_array.h"
#include "strdict/impl/string/blocked_block.h"

namespace strdict {

// The first pass over a source, and the second for each form.
class BlockedPlan {
  using Block = BlockedBlock;

 public:
  template <class Source>
  BlockedPlan(std::size_t length, Source source)
      : length_(length), scratch_(blocks() / 4 + 1), table_form_size_(table_bytes()) {
    for (std::size_t block = 0; block < blocks(); ++block) {
      Source again = source;
      const char32_t bits = source.joined_bits(points_in(block));
      joined_ |= bits;
      shifts_[block] = static_cast<std::uint8_t>(shift_for(bits));
      table_form_size_ += points_in(block) << shifts_[block];
      if (shifts_[block] != 0 && has_few_wide()) wide_ += count_wide(again, block);
    }
  }

  template <class Source>
  Counted<Block> build(Source source) const {
    const std::size_t flat_size = length_ << shift_for(joined_);
    const std::size_t patched_size = PatchedPoints::size_for(length_, wide_);
    if (has_few_wide() && patched_size < std::min(flat_size, table_form_size_)) {
      return build_patched(source, patched_size);
    }
    const bool flat = flat_size <= table_form_size_;
    auto result = flat ? Block::allocate(length_, flat_size, shift_for(joined_), joined_ < 0x80)
                       : Block::allocate(length_, table_form_size_, Block::kPerBlock, false);
    std::size_t offset = flat ? 0 : table_bytes();
    for (std::size_t block = 0; block < blocks(); ++block) {
      const unsigned shift = flat ? shift_for(joined_) : shifts_[block];
      if (!flat) {
        const std::size_t origin = offset - (block * Block::kPoints << shift);
        simd::write(result->bytes() + block * 4, static_cast<std::uint32_t>(origin + shift));
      }
      source.copy_to(points_in(block), result->bytes() + offset, shift);
      offset += points_in(block) << shift;
    }
    return result;
  }

 private:
  using Points = std::array<std::uint32_t, Block::kPoints>;

  std::size_t blocks() const { return Block::blocks_for(length_); }
  std::size_t table_bytes() const { return blocks() * sizeof(std::uint32_t); }
  std::size_t points_in(std::size_t block) const {
    return std::min(Block::kPoints, length_ - block * Block::kPoints);
  }
  bool has_few_wide() const { return wide_ <= length_ / PatchedPoints::kPointsPerPatch; }

  template <class Source>
  std::span<const std::uint32_t> widened(Source& source, std::size_t block, Points& room) const {
    source.copy_to(points_in(block), reinterpret_cast<std::uint8_t*>(room.data()), 2);
    return std::span(room).first(points_in(block));
  }

  template <class Source>
  std::uint32_t count_wide(Source& source, std::size_t block) const {
    Points room{};
    widened(source, block, room);
    std::uint32_t wide = 0;
    for (const std::uint32_t point : room) wide += std::uint32_t{point > 0xFF};
    return wide;
  }

  template <class Source>
  Counted<Block> build_patched(Source source, std::size_t size) const {
    auto result = Block::allocate(length_, size, Block::kPatched, false);
    std::uint8_t* const bytes = result->bytes();
    std::fill(bytes + length_, bytes + PatchedPoints::size_for(length_, 0), 0);
    auto patch = result->patched().patches().begin();
    for (std::size_t block = 0; block < blocks(); ++block) {
      auto position = static_cast<std::uint32_t>(block * Block::kPoints);
      if (shifts_[block] == 0) {
        source.copy_to(points_in(block), bytes + position, 0);
        continue;
      }
      Points room;
      const auto points = widened(source, block, room);
      std::ranges::transform(points, bytes + position, [](std::uint32_t point) {
        return static_cast<std::uint8_t>(std::min<std::uint32_t>(point, PatchedPoints::kMark));
      });
      for (const std::uint32_t point : points) {
        if (point > 0xFF) *patch++ = {position, point};
        ++position;
      }
    }
    return result;
  }

  std::size_t length_;
  PointScratch scratch_;
  std::uint8_t* shifts_ = static_cast<std::uint8_t*>(scratch_.data());
  std::size_t table_form_size_;
  char32_t joined_ = 0;
  std::size_t wide_ = 0;  // Counted only until they are too many for patches.
};

// The result depends only on the code points, so equal strings have equal bytes.
template <class Source>
Counted<BlockedBlock> build_blocked(std::size_t length, Source source) {
  BlockedBlock::refuse_past_limit(length);
  if (length > BlockedBlock::kPoints) return BlockedPlan(length, source).build(source);
  const char32_t bits = Source(source).joined_bits(length);
  const unsigned shift = shift_for(bits);
  auto result = BlockedBlock::allocate(length, length << shift, shift, bits < 0x80);
  source.copy_to(length, result->bytes(), shift);
  return result;
}

}  // namespace strdict
