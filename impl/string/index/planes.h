// Length planes: the index holds each code point's count of continuation bytes, one bit plane a
// word, so a read computes its byte offset and its length without looking at the text.
//
//   64 code points  | total: 4 bytes | low bits: 8 bytes | high bits: 8 bytes |
//
// `total` is the table's size plus the continuation bytes up to the end of the 64. Shifting the
// planes down to the position leaves its own length in their lowest bits, and their population
// counts say how much of `total` lies at or after it. One load and one pext then give the code
// point: no loop and no branch. The table follows the header, so finding a row loads nothing.
//
// A string takes one of five forms:
//   small       up to 128 bytes: no index; a select in the mask of first bytes
//   island      ASCII but for one short run: no planes, only where that run is (island.h)
//   uniform     all code points have one length: no index
//   one plane   long, and all non-ASCII code points have one length: 0.1875 bytes a code point
//   two planes  any text: 0.3125 bytes a code point
// Millions of code points also get waypoints (waypoints.h).
//
// The planes are masks that validation has anyway, packed by pext, so one pass validates, copies
// and indexes. A read-only survey before it chooses the form and sizes the single allocation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

#include "strdict/impl/base/utf8_pass.h"
#include "strdict/impl/base/utf8_seek.h"
#include "strdict/impl/base/utf8_survey.h"
#include "strdict/impl/base/utf8_widen.h"
#include "strdict/impl/string/index/island.h"
#include "strdict/impl/string/index/plane_decoder.h"
#include "strdict/impl/string/index/plane_table.h"
#include "strdict/impl/string/index/waypoints.h"
#include "strdict/impl/string/utf8_block.h"
#include "strdict/impl/string/utf8_indexed.h"

namespace strdict {

struct PlanesIndex : Utf8IndexDefaults {
  static constexpr bool kEager = true;

  static std::uint8_t form_for(const utf8::Survey& survey) {
    const std::size_t run = survey.size - survey.head - survey.tail;
    if (run <= simd::kChunk && run * kIslandShare <= survey.size) return kIsland;
    if (survey.size == survey.length * (survey.most + 1))
      return static_cast<std::uint8_t>(kUniform + survey.most);
    const bool one_length = survey.fewest == survey.most && survey.length >= kOnePlaneFrom;
    return static_cast<std::uint8_t>((survey.length < kHugeFrom ? kTwoPlanes : kHuge) +
                                     (one_length ? survey.most : 0));
  }

  static std::size_t front_bytes(std::uint8_t form, std::size_t length) {
    if (form < kIsland) return 0;
    if (form < kHuge) return form == kIsland ? sizeof(Island) : 0;
    return (form < kTwoPlanes ? Waypoints::bytes_for(length) : 0) +
           (weight_of(form) == 0 ? PlaneTable<2>::bytes_for(length)
                                 : PlaneTable<1>::bytes_for(length));
  }
  static std::size_t inner_index_bytes(const Utf8Block& block) {
    return front_bytes(block.form, block.length());
  }

  HWY_INLINE static char32_t at(const Utf8Block& block, std::size_t position) {
    if (block.form == kTwoPlanes) return PlaneTable<2>{block.body()}.read(position);
    const auto read = [position](auto table) { return table.read(position); };
    if (block.form > kTwoPlanes) return with_weight(block.body(), block.form - kTwoPlanes, read);
    if (block.form == kIsland) {
      const Island island = simd::read<Island>(block.body());
      if (island.holds(position)) [[unlikely]] {
        return utf8::read_point(island.locate(block, position));
      }
      return *island.locate_outside(block, position);
    }
    if (block.form < kIsland) return utf8::read_point(locate_in_small(block, position));
    if (block.form < kHuge) {
      return utf8::read_point(locate_in_uniform(block, position), weight_of(block.form));
    }
    std::uint8_t* rows = rows_of(block, position);
    return block.form == kHuge ? read(PlaneTable<2>{rows})
                               : with_weight(rows, block.form - kHuge, read);
  }

  HWY_INLINE static ByteRange range(const Utf8Block& block, std::size_t begin, std::size_t end) {
    if (block.form >= kHuge) {
      return with_table(block, begin, [begin, end](auto table) {
        return ByteRange{table.locate(begin), table.locate(end)};
      });
    }
    if (block.form > kIsland)
      return {locate_in_uniform(block, begin), locate_in_uniform(block, end)};
    if (block.form != kIsland) {
      // The end of two full chunks has no bit.
      return {begin == block.length() ? block.body() + block.size() : locate_in_small(block, begin),
              end == block.length() ? block.body() + block.size() : locate_in_small(block, end)};
    }
    const Island island = simd::read<Island>(block.body());
    return {island.locate(block, begin), island.locate(block, end)};
  }

  // Inlined whole, so that what the visitor captures can stay in registers.
  template <class Visit>
  HWY_INLINE static void for_each(const Utf8Block& block, std::string_view text, Visit&& visit) {
    if (block.small_size < kTinyBytes || block.form <= kFewContinuations || block.form == kIsland ||
        (!simd::kHasByteMasks && is_sparse(block))) {
      utf8::for_each_mostly_ascii(text, visit);
    } else if (simd::kHasByteMasks && block.form >= kManyContinuations) {
      // Narrower vectors cannot pack their lanes in one step, and need the planes to place them.
      utf8::for_each_by_vector(text, visit);
    } else if (block.form > kIsland) {
      PlaneDecoder::for_each(
          text, block.large_length(), [&block](std::size_t first) { return row_at(block, first); },
          visit);
    } else {
      utf8::for_each_by_mask(text, visit);
    }
  }

  // Writes a new block's index, and runs `kPass` from `text` into the block.
  template <utf8::Pass kPass>
  HWY_NOINLINE static bool fill(Utf8Block& block, std::string_view text,
                                const utf8::Survey& survey) {
    if (block.form >= kHuge) {
      const bool huge = block.form < kTwoPlanes;
      std::uint8_t* rows = block.body() + (huge ? Waypoints::bytes_for(survey.length) : 0);
      return as_table(rows, block.form, [&](auto table) {
        const bool valid = table.template fill<kPass>(text, survey);
        if (huge && valid) Waypoints{block.body()}.fill(table, survey.length);
        return valid;
      });
    }
    utf8::PointCounter unused;
    if (block.form != kIsland) {
      return kPass == utf8::Pass::kTrust || utf8::run_pass<kPass>(text, block.body(), unused);
    }
    const std::size_t ascii = survey.head + survey.tail;
    simd::write(block.body(), Island{static_cast<std::uint32_t>(survey.head),
                                     static_cast<std::uint32_t>(survey.length - ascii)});
    if constexpr (kPass == utf8::Pass::kTrust) return true;
    simd::copy_long(text, block.body() + sizeof(Island));
    return utf8::run_pass<utf8::Pass::kCheck>(text.substr(survey.head, survey.size - ascii),
                                              nullptr, unused);
  }

 private:
  static constexpr std::uint8_t kIsland = Utf8Block::kFirstLargeForm;
  // Adding 1 to 3 gives the form whose code points all have so many continuation bytes.
  static constexpr std::uint8_t kUniform = kIsland;
  // These two have two planes. Adding 1 to 3 gives a form with one plane of that weight.
  static constexpr std::uint8_t kHuge = kIsland + 4;
  static constexpr std::uint8_t kTwoPlanes = kHuge + 4;
  // From here the planes outgrow a second-level cache, and `index-chase` gains from waypoints.
  static constexpr std::size_t kHugeFrom = std::size_t{1} << 21;
  // A random read mispredicts if it lands on the island, so at most one in this many may.
  static constexpr std::size_t kIslandShare = 16;
  // Shorter pieces of one real text have a third length or not by chance, and `index-random` over
  // many of them would mispredict the form.
  static constexpr std::size_t kOnePlaneFrom = 4096;
  // A small string with no more has one or two non-ASCII code points, and in `iterate` the branches
  // of the plain loop cost less than the masks.
  static constexpr std::uint8_t kFewContinuations = 3;
  // In a shorter one too, and that count would be unpredictable.
  static constexpr std::uint8_t kTinyBytes = 16;
  // From this many, a small string repays the vector decoder's start in `iterate`.
  static constexpr std::uint8_t kManyContinuations = 8;

  // Whether the plain loop's branches are predictable enough to beat the other loops in `iterate`.
  static bool is_sparse(const Utf8Block& block) {
    return block.size() - block.length() <
           (block.is_small() ? block.size() / 12 : block.size() / 24);
  }

  template <class Use>
  using ResultOf = std::invoke_result_t<Use, PlaneTable<2>>;

  static std::size_t weight_of(std::uint8_t form) { return form % 4U; }

  template <class Use>
  HWY_INLINE static ResultOf<Use> as_table(std::uint8_t* rows, std::uint8_t form, Use use) {
    if (weight_of(form) == 0) return use(PlaneTable<2>{rows});
    return use(PlaneTable<1>{rows, weight_of(form)});
  }

  // A constant weight spares a read its multiplication.
  template <class Use>
  HWY_INLINE static ResultOf<Use> with_weight(std::uint8_t* rows, int weight, Use use) {
    if (weight == 1) return use(PlaneTable<1>{rows, 1});
    if (weight == 2) return use(PlaneTable<1>{rows, 2});
    return use(PlaneTable<1>{rows, 3});
  }

  // For a read at `position`.
  HWY_INLINE static std::uint8_t* rows_of(const Utf8Block& block, std::size_t position) {
    std::uint8_t* rows = block.body();
    if (block.form < kTwoPlanes) [[unlikely]] {
      rows += Waypoints::bytes_for(block.large_length());
      Waypoints{block.body()}.prefetch(rows, position);
    }
    return rows;
  }

  template <class Use>
  HWY_INLINE static ResultOf<Use> with_table(const Utf8Block& block, std::size_t position,
                                             Use use) {
    return as_table(rows_of(block, position), block.form, use);
  }

  HWY_INLINE static const std::uint8_t* locate_in_uniform(const Utf8Block& block,
                                                          std::size_t position) {
    return block.body() + position * (weight_of(block.form) + 1);
  }

  // Needs planes, or a uniform string.
  HWY_INLINE static PlaneDecoder::Row row_at(const Utf8Block& block, std::size_t first) {
    if (block.form >= kHuge) {
      return with_table(block, first, [first](auto table) { return table.both_planes(first); });
    }
    const std::uint64_t all =
        bits::lowest(std::min(block.large_length() - first, PlaneDecoder::kPoints));
    return {all * (weight_of(block.form) & 1), all * (weight_of(block.form) >> 1)};
  }

  // Needs position < length.
  HWY_INLINE static const std::uint8_t* locate_in_small(const Utf8Block& block,
                                                        std::size_t position) {
    const std::uint8_t* bytes = block.body();
    const std::size_t size = block.small_size;
    if (size <= simd::kChunk) return bytes + bits::select(utf8::start_bits(bytes, size), position);
    const std::uint64_t first = utf8::start_bits(bytes);
    const std::uint64_t second = utf8::start_bits(bytes + simd::kChunk, size - simd::kChunk);
    const std::uint64_t all_if_second = 0 - std::uint64_t{position >= bits::count(first)};
    return bytes + (simd::kChunk & all_if_second) +
           bits::select(first ^ ((first ^ second) & all_if_second),
                        position - (bits::count(first) & all_if_second));
  }
};

}  // namespace strdict
