// Breadcrumbs, after Swift's: the byte offset of every 64th code point, made at the first read.
//
//   crumbs  | 0 | 71 | 140 | ...      4 bytes for 64 code points
//
// A read takes the crumb before it and counts first bytes from there, a vector at a time. As in
// Swift, ASCII and short strings have no crumbs, and iteration decodes one sequence at a time.
//
// Shared with utf8-planes: all of utf8_indexed.h, and the branch-free read of one sequence.
// Departs from Swift: crumbs count code points, not UTF-16 units; the scan ends in one select
// where Swift walks; strings of up to 15 bytes are not stored in the handle.
#pragma once

#include <cstddef>
#include <cstdint>

#include "strdict/impl/base/utf8_seek.h"
#include "strdict/impl/string/index/lazy.h"

namespace strdict {

struct CrumbsIndex : LazyIndex<CrumbsIndex, std::uint32_t> {
  static constexpr std::size_t kStride = 64;

  static std::size_t padding(std::uint8_t form, std::size_t size) {
    if (form == Utf8Block::kAscii || size < kPaddedFrom) return LazyIndex::padding(form, size);
    return simd::kChunk - sizeof(std::uint64_t);  // The hash makes up the chunk.
  }

  HWY_INLINE static char32_t at(const Utf8Block& block, std::size_t position) {
    return utf8::read_point(bytes_of(block) + offset_of(block, position));
  }

  HWY_INLINE static ByteRange range(const Utf8Block& block, std::size_t begin, std::size_t end) {
    const std::size_t first = offset_of(block, begin);
    const std::size_t last =
        end - begin < kStride ? skip(block, first, end - begin) : offset_of(block, end);
    return {bytes_of(block) + first, bytes_of(block) + last};
  }

  static std::size_t bytes_for(const Utf8Block& block) {
    return (block.length() / kStride + 1) * sizeof(std::uint32_t);
  }

  static void* build(const Utf8Block& block) {
    auto* crumbs = static_cast<std::uint32_t*>(allocate_bytes(bytes_for(block)));
    // A chunk holds at most one crumb's code point. The last crumb may be the end of the text.
    crumbs[block.length() / kStride] = static_cast<std::uint32_t>(block.size());
    CrumbWriter writer{crumbs};
    utf8::run_pass<utf8::Pass::kTrust>(text_of(block), nullptr, writer);
    return crumbs;
  }

 private:
  struct CrumbWriter {
    void add(const utf8::ChunkMasks& chunk) {
      const std::size_t starts = bits::count(chunk.starts);
      if (until_next < starts) {
        *next++ = static_cast<std::uint32_t>(offset + bits::select(chunk.starts, until_next));
      }
      until_next = (until_next - starts) % kStride;
      offset += simd::kChunk;
    }

    std::uint32_t* next;
    std::size_t until_next = 0;
    std::size_t offset = 0;
  };

  // From this size on, a chunk of zeros after the text spares each step a test against the end.
  static constexpr std::size_t kPaddedFrom = 512;

  HWY_INLINE static std::size_t skip(const Utf8Block& block, std::size_t offset,
                                     std::size_t points) {
    if (block.is_small() || block.large_size() < kPaddedFrom) [[unlikely]] {
      return utf8::skip_points(text_of(block), offset, points);
    }
    return utf8::skip_by_chunks(offset, points, [bytes = bytes_of(block)](std::size_t at) {
      return utf8::start_bits(bytes + at);
    });
  }

  HWY_INLINE static std::size_t offset_of(const Utf8Block& block, std::size_t position) {
    if (block.is_small()) return skip(block, 0, position);
    return skip(block, index_of(block)[position / kStride], position % kStride);
  }
};

}  // namespace strdict
