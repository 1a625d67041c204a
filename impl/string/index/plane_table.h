// The table of length planes that planes.h describes: reading it, and writing it from a pass.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "strdict/impl/base/bit_extract.h"
#include "strdict/impl/base/utf8_pass.h"
#include "strdict/impl/base/utf8_seek.h"
#include "strdict/impl/base/utf8_survey.h"

namespace strdict {

// A view of packed rows, which need no alignment, and of the text right after them. There is a row
// for the position past the end. A total is less than the text's size, so 32 bits hold it.
template <std::size_t kPlanes>
struct PlaneTable {
  static constexpr std::size_t kRowPoints = 64;
  static constexpr std::size_t kRowBytes = sizeof(std::uint32_t) + kPlanes * sizeof(std::uint64_t);
  using Planes = std::array<std::uint64_t, kPlanes>;

  static std::size_t bytes_for(std::size_t length) { return (length / kRowPoints + 1) * kRowBytes; }

  HWY_INLINE const std::uint8_t* locate(std::size_t position) const {
    const std::uint8_t* row = row_of(position);
    return rows + (position + simd::read<std::uint32_t>(row)) -
           continuations(planes_from(row, position));
  }

  HWY_INLINE char32_t read(std::size_t position) const {
    const Planes planes = planes_from(row_of(position), position);
    const std::size_t own =
        kPlanes == 1 ? (planes[0] & 1) * weight : (planes[0] & 1) + (planes.back() & 1) * 2;
    return utf8::read_point(locate(position), own);
  }

  // The low and the high bits of a row, whatever the number of planes.
  HWY_INLINE std::array<std::uint64_t, 2> both_planes(std::size_t position) const {
    const Planes planes = planes_from(row_of(position), position);
    if constexpr (kPlanes == 2) return {planes[0], planes.back()};
    return {planes[0] * (weight & 1), planes[0] * (weight >> 1)};
  }

  // Whether the pass found `text` valid. Even if not, it keeps within the rows of `survey.length`.
  template <utf8::Pass kPass>
  bool fill(std::string_view text, const utf8::Survey& survey) const {
    const PlaneTable table = *this;  // Bytes written through `rows` might otherwise be `rows`.
    std::size_t total = bytes_for(survey.length);
    std::uint8_t* const end = rows + total;
    Writer writer{table};
    const bool valid = survey.most == 1 ? utf8::run_pass<kPass, true>(text, end, writer)
                                        : utf8::run_pass<kPass>(text, end, writer);
    writer.add({});  // Stores the bits that spilled into the last row.
    for (std::uint8_t* row = table.rows; row < end; row += kRowBytes) {
      total += table.continuations(planes_from(row, 0));
      simd::write(row, static_cast<std::uint32_t>(total));
    }
    return valid;
  }

  std::uint8_t* rows;
  std::size_t weight = 0;  // With one plane, the continuation bytes that a set bit stands for.

 private:
  // Appends each chunk's bits with no branch: the row in hand is stored every time, full or not.
  struct Writer {
    HWY_INLINE void add(const utf8::ChunkMasks& chunk) {
      Planes by_byte{chunk.two_up};
      if constexpr (kPlanes == 2) {
        by_byte = {chunk.two_up ^ chunk.three_up ^ chunk.four, chunk.three_up};
      }
      std::uint8_t* row = table.row_of(points);
      const std::size_t used = points % kRowPoints;
      const std::size_t added = bits::count(chunk.starts);
      const std::uint64_t all_if_open = (used + added) / kRowPoints - 1;
#pragma GCC unroll 2
      for (std::size_t plane = 0; plane < kPlanes; ++plane) {
        const std::uint64_t by_point = bits::extract(by_byte[plane], chunk.starts);
        const std::uint64_t filled = pending[plane] | by_point << used;
        simd::write(plane_in(row, plane), filled);
        pending[plane] = (filled & all_if_open) | by_point >> 1 >> (kRowPoints - 1 - used);
      }
      points += added;
    }

    PlaneTable table;
    std::size_t points = 0;
    Planes pending{};
  };

  std::uint8_t* row_of(std::size_t position) const {
    return rows + position / kRowPoints * kRowBytes;
  }

  template <class Byte>
  static Byte* plane_in(Byte* row, std::size_t plane) {
    return row + sizeof(std::uint32_t) + plane * sizeof(std::uint64_t);
  }

  HWY_INLINE static Planes planes_from(const std::uint8_t* row, std::size_t position) {
    Planes planes;
#pragma GCC unroll 2
    for (std::size_t plane = 0; plane < kPlanes; ++plane) {
      planes[plane] = simd::read<std::uint64_t>(plane_in(row, plane)) >> position % kRowPoints;
    }
    return planes;
  }

  HWY_INLINE std::size_t continuations(const Planes& planes) const {
    if constexpr (kPlanes == 1) return bits::count(planes[0]) * weight;
    return bits::count(planes[0]) + bits::count(planes.back()) * 2;
  }
};

}  // namespace strdict
