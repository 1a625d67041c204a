// Fixed width chosen for each block of 64 code points, so wide ones never widen all the text.
//
//   per block  | header: 24 bytes | table: 4 bytes a block | block | block | ... | padding |
//   patched    | header: 24 bytes | a byte for each code point | the few wide ones |
//   flat       | header: 24 bytes | code points: 1, 2 or 4 bytes each |
//
// A table entry holds its block's width as a shift, in the low two bits, and the offset at which
// position 0 would lie if the whole string had that width. A read is the entry's load, a shift, an
// add and a masked load, with no branch on the width. A string takes the smallest form open to it:
// blocked_patches.h has the second, and the third reads as in PEP 393.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "strdict/impl/base/counted.h"
#include "strdict/impl/base/hash.h"
#include "strdict/impl/base/point_array.h"
#include "strdict/impl/base/utf8_pass.h"
#include "strdict/impl/base/utf8_survey.h"
#include "strdict/impl/string/blocked_block.h"
#include "strdict/impl/string/blocked_build.h"
#include "strdict/impl/string/blocked_sources.h"
#include "strdict/impl/string/concept.h"

namespace strdict {

// Making a string throws std::length_error past `kMaxLength` code points, and std::bad_alloc.
class BlockedString {
 public:
  static constexpr bool kRelocatable = true;
  static constexpr std::size_t kMaxLength = BlockedBlock::kMaxLength;

  static std::optional<BlockedString> from_utf8(std::string_view text) {
    BlockedBlock::refuse_past_limit(text.size() / 4);
    const std::size_t head = utf8::ascii_head(text);
    if (head == text.size()) return from_ascii(text);
    utf8::PointCounter counter{head};
    if (!utf8::run_pass<utf8::Pass::kCheck>(text.substr(head), nullptr, counter)) return {};
    return BlockedString(build_blocked(counter.points, Utf8Source(text)));
  }

  std::size_t length() const { return block_->length; }

  HWY_INLINE char32_t at(std::size_t position) const {
    static constexpr std::array<std::uint32_t, 3> kUnitMask = {0xFF, 0xFFFF, 0xFFFFFFFF};
    const std::uint8_t* bytes = block_->bytes();
    if (block_->shift == 0) return bytes[position];
    if (block_->shift == 1) return simd::read<std::uint16_t>(bytes + position * 2);
    if (block_->shift == 2) return simd::read<std::uint32_t>(bytes + position * 4);
    if (block_->has_table()) {
      const PointArray run = block_->rest_of_block(position);
      return simd::read<std::uint32_t>(run.units) & kUnitMask[run.shift];
    }
    return bytes[position] != PatchedPoints::kMark ? bytes[position]
                                                   : block_->patched().marked(position);
  }

  template <class Visit>
  void for_each(Visit&& visit) const {
    for_each_run(length(), [&visit](const PointArray& run) {
      run.with_units([&visit, count = run.count](const auto* points) {
        for (std::size_t i = 0; i < count; ++i) visit(char32_t{points[i]});
      });
    });
  }

  BlockedString slice(std::size_t begin, std::size_t end) const {
    if (end - begin == length()) return *this;
    if (block_->ascii) return from_ascii(block_->stored().substr(begin, end - begin));
    return BlockedString(build_blocked(end - begin, BlockSource(block(), begin, block())));
  }

  BlockedString concat(const BlockedString& other) const {
    if (other.length() == 0) return *this;
    if (length() == 0) return other;
    if (block_->ascii && other.block_->ascii) {
      return from_ascii(block_->stored(), other.block_->stored());
    }
    return BlockedString(
        build_blocked(length() + other.length(), BlockSource(block(), 0, other.block())));
  }

  // Text of mixed widths is searched in windows of one width, each overlapping the last by a
  // needle.
  std::size_t find(const BlockedString& needle, std::size_t from) const {
    const std::size_t wanted = needle.length();
    if (wanted == 0) return from;
    if (wanted > length() - from) return kNotFound;
    const unsigned needle_shift = needle.widest_shift(0, wanted);
    const auto search = [&](const PointArray& text, std::size_t start) {
      if (needle_shift > text.shift) return kNotFound;
      PointScratch scratch(wanted);
      const std::size_t match = text.find(needle.as_array(0, wanted, text.shift, scratch), 0);
      return match == kNotFound ? kNotFound : start + match;
    };
    if (block_->is_flat()) return search(block_->run_from(from), from);
    // The step doubles, so that a near match costs little and a far one few windows.
    for (std::size_t step = std::max(wanted, BlockedBlock::kPoints); from + wanted <= length();
         from += step, step = std::max(step, std::min(2 * step, kLongestStep))) {
      const std::size_t count = std::min(step + wanted - 1, length() - from);
      PointScratch scratch(count);
      const std::size_t match =
          search(as_array(from, count, widest_shift(from, count), scratch), from);
      if (match != kNotFound) return match;
    }
    return kNotFound;
  }

  int compare(const BlockedString& other) const {
    const std::size_t shared = std::min(length(), other.length());
    for (std::size_t position = 0; position < shared;) {
      const PointArray left = block_->run_from(position);
      const PointArray right = other.block_->run_from(position);
      const std::size_t count = std::min({left.count, right.count, kLongestStep});
      if (const int order = left.part(0, count).compare(right.part(0, count))) return order;
      position += count;
    }
    return int{length() > shared} - int{other.length() > shared};
  }

  void append_utf8(std::string& out) const {
    if (block_->ascii) {
      out.append(block_->stored());
      return;
    }
    for_each_run(BlockedBlock::kPoints, [&out](const PointArray& run) {
      if (run.shift == 0 && utf8::is_ascii(run.bytes())) {
        out.append(run.bytes());
        return;
      }
      std::array<char, 4 * BlockedBlock::kPoints> bytes;
      out.append(bytes.data(), run.encode(bytes.data()));
    });
  }

  std::uint64_t hash() const {
    if (block_->hash == 0) block_->hash = hash_bytes(block_->stored());
    return block_->hash;
  }

  bool operator==(const BlockedString& other) const {
    return is(other) || (length() == other.length() && block_->shift == other.block_->shift &&
                         block_->stored() == other.block_->stored());
  }
  bool is(const BlockedString& other) const { return block_.get() == other.block_.get(); }
  void prefetch() const { __builtin_prefetch(block_.get()); }
  CountedHeader* counted_header() const { return block_.get(); }

  std::size_t header_bytes() const {
    return sizeof(BlockedBlock) + (block_->has_table() ? BlockedBlock::kPadding : 0);
  }
  std::size_t index_bytes() const {
    if (block_->is_flat()) return 0;
    return sizeof(std::uint32_t) * (block_->has_table() ? BlockedBlock::blocks_for(length())
                                                        : block_->patched().patches().size());
  }
  std::size_t heap_bytes() const { return header_bytes() + block_->size; }

 private:
  // Code points that `find` and `compare` take at a time: they stay in the first-level cache.
  static constexpr std::size_t kLongestStep = 4096;

  explicit BlockedString(Counted<BlockedBlock> block) : block_(std::move(block)) {}

  static BlockedString from_ascii(std::string_view left, std::string_view right = {}) {
    const std::size_t size = left.size() + right.size();
    auto block = BlockedBlock::allocate(size, size, 0, true);
    simd::copy_long(right, simd::copy_long(left, block->bytes()));
    return BlockedString(std::move(block));
  }

  const BlockedBlock& block() const { return *block_.get(); }

  template <class Use>
  void for_each_run(std::size_t most_points, Use use) const {
    for (std::size_t position = 0, end = length(); position < end;) {
      PointArray run = block_->run_from(position);
      run.count = std::min(run.count, most_points);
      use(run);
      position += run.count;
    }
  }

  // Of the blocks that hold `count` code points from `begin` on.
  unsigned widest_shift(std::size_t begin, std::size_t count) const {
    unsigned widest = 0;
    for (std::size_t position = begin; position < begin + count;) {
      const PointArray run = block_->run_from(position);
      widest = std::max(widest, run.shift);
      position += run.count;
    }
    return widest;
  }

  // Uses `scratch` unless the code points already lie together at that width.
  PointArray as_array(std::size_t begin, std::size_t count, unsigned shift,
                      PointScratch& scratch) const {
    const PointArray run = block_->run_from(begin);
    if (run.shift == shift && run.count >= count) return run.part(0, count);
    auto* units = static_cast<std::uint8_t*>(scratch.data());
    BlockSource(block(), begin, block()).copy_to(count, units, shift);
    return {units, count, shift};
  }

  Counted<BlockedBlock> block_;
};

static_assert(CountedString<BlockedString>);

}  // namespace strdict
