// Length planes: the index holds each code point's count of continuation bytes, one bit plane a
// word, so a read computes its byte offset and its length without looking at the text.
//
//   64 code points  | total: 4 bytes | low bits: 8 bytes | high bits: 8 bytes |
//
// `total` counts the continuation bytes up to the end of the 64. Shifting the planes down to the
// position leaves its own length in their lowest bits, and their population counts say how much of
// `total` lies at or after it. One load and one pext then give the code point: no loop, no branch.
//
// Each string takes the least of four forms, chosen once, so that the branch between them predicts:
//   small       up to 128 bytes: no index; a select in the mask of first bytes
//   island      ASCII but for one short run: no planes, only where that run is
//   one plane   all non-ASCII code points have one length: 0.1875 bytes a code point
//   two planes  any text: 0.3125 bytes a code point
//
// The planes are masks that validation has anyway, packed by pext, so one pass validates, copies
// and indexes. A read-only survey before it chooses the form and sizes the single allocation.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "strdict/impl/base/utf8_pass.h"
#include "strdict/impl/base/utf8_seek.h"
#include "strdict/impl/base/utf8_survey.h"
#include "strdict/impl/base/utf8_widen.h"
#include "strdict/impl/string/index/plane_table.h"
#include "strdict/impl/string/utf8_block.h"
#include "strdict/impl/string/utf8_indexed.h"

namespace strdict {

struct PlanesIndex : Utf8IndexDefaults {
  static constexpr bool kEager = true;

  struct Plan {
    std::uint8_t form;
    std::size_t index_bytes;
  };

  HWY_INLINE static char32_t at(const Utf8Block& block, std::size_t position) {
    const std::uint8_t* bytes = block.bytes();
    if (block.form > kTwoPlanes) {
      return one_plane(block).read(bytes, position);
    }
    if (block.form == kTwoPlanes) return two_planes(block).read(bytes, position);
    if (block.form == kIsland) {
      const Island island = island_of(block);
      if (!island.holds(position)) [[likely]] {
        return bytes[island.offset_outside(block, position)];
      }
      return utf8::read_point(bytes + island.offset(block, position));
    }
    return utf8::read_point(bytes + small_offset(block, position));
  }

  HWY_INLINE static ByteRange range(const Utf8Block& block, std::size_t begin, std::size_t end) {
    if (block.form > kTwoPlanes) {
      return {one_plane(block).offset(begin), one_plane(block).offset(end)};
    }
    if (block.form == kTwoPlanes) {
      return {two_planes(block).offset(begin), two_planes(block).offset(end)};
    }
    if (block.form == kIsland) {
      return {island_of(block).offset(block, begin), island_of(block).offset(block, end)};
    }
    return {small_offset(block, begin), small_offset(block, end)};
  }

  template <class Visit>
  static void for_each(const Utf8Block& block, Visit&& visit) {
    if constexpr (!utf8::kWidensByVector) return utf8::for_each(block.text(), visit);
    utf8::for_each_batch(block.text(), [&visit](const std::uint32_t* points, std::size_t count) {
      for (std::size_t i = 0; i < count; ++i) visit(char32_t{points[i]});
    });
  }

  static std::size_t index_bytes(const Utf8Block& block) {
    if (block.form > kTwoPlanes) return PlaneTable<1>::bytes_for(block.length());
    if (block.form == kTwoPlanes) return PlaneTable<2>::bytes_for(block.length());
    return block.form == kIsland ? sizeof(Island) : 0;
  }

  static Plan plan(const utf8::Survey& survey) {
    const std::size_t run = survey.size - survey.head - survey.tail;
    if (run <= simd::kChunk && run * kIslandShare <= survey.size) return {kIsland, sizeof(Island)};
    if (survey.fewest != survey.most) return {kTwoPlanes, PlaneTable<2>::bytes_for(survey.length)};
    return {static_cast<std::uint8_t>(kTwoPlanes + survey.most),
            PlaneTable<1>::bytes_for(survey.length)};
  }

  // Writes the index of a block allocated to plan, and runs `kPass` from `text` into the block.
  template <utf8::Pass kPass>
  static bool fill(Utf8Block& block, std::string_view text, const utf8::Survey& survey) {
    if (block.form > kTwoPlanes) return one_plane(block).fill<kPass>(text, block.bytes());
    if (block.form == kTwoPlanes) return two_planes(block).fill<kPass>(text, block.bytes());
    const std::size_t points = survey.length - survey.head - survey.tail;
    simd::write(index_of(block), Island{static_cast<std::uint32_t>(survey.head),
                                        static_cast<std::uint32_t>(points)});
    if constexpr (kPass == utf8::Pass::kTrust) return true;
    std::memcpy(block.bytes(), text.data(), text.size());
    utf8::PointCounter unused;
    return utf8::run_pass<utf8::Pass::kCheck>(
        text.substr(survey.head, survey.size - survey.head - survey.tail), nullptr, unused);
  }

 private:
  // A one-plane form is `kTwoPlanes` plus the continuation bytes that a set bit stands for.
  static constexpr std::uint8_t kTwoPlanes = Utf8Block::kFirstLargeForm + 4;
  static constexpr std::uint8_t kIsland = kTwoPlanes - 1;
  // A random read mispredicts if it lands on the island, so at most one in this many may.
  static constexpr std::size_t kIslandShare = 16;

  struct Island {
    bool holds(std::size_t position) const { return position - first < points; }

    std::size_t offset_outside(const Utf8Block& block, std::size_t position) const {
      const std::size_t all_if_after = 0 - std::size_t{position >= first};
      return position + ((block.large_size() - block.large_length()) & all_if_after);
    }

    HWY_INLINE std::size_t offset(const Utf8Block& block, std::size_t position) const {
      if (!holds(position)) return offset_outside(block, position);
      const auto starts = utf8::start_bits(block.bytes() + first, block.large_size() - first);
      return first + bits::select(starts, position - first);
    }

    std::uint32_t first;
    std::uint32_t points;
  };

  static std::uint8_t* index_of(const Utf8Block& block) {
    return block.bytes() + block.large_size() + sizeof(std::uint64_t);
  }
  static Island island_of(const Utf8Block& block) { return simd::read<Island>(index_of(block)); }
  static PlaneTable<1> one_plane(const Utf8Block& block) {
    return {index_of(block), std::size_t{block.form} - kTwoPlanes};
  }
  static PlaneTable<2> two_planes(const Utf8Block& block) { return {index_of(block)}; }

  HWY_INLINE static std::size_t small_offset(const Utf8Block& block, std::size_t position) {
    const std::size_t size = block.small_size;
    const std::uint64_t first = utf8::start_bits(block.bytes(), size);
    if (size <= simd::kChunk) return bits::select(first, position);
    const std::uint64_t second =
        utf8::start_bits(block.bytes() + simd::kChunk, size - simd::kChunk);
    const std::uint64_t all_if_second = 0 - std::uint64_t{position >= bits::count(first)};
    return (simd::kChunk & all_if_second) +
           bits::select(first ^ ((first ^ second) & all_if_second),
                        position - (bits::count(first) & all_if_second));
  }
};

}  // namespace strdict
