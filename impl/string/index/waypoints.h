// Beyond the cache, a read would wait for its row of planes and then again for its text. A table
// small enough to stay cached guesses where the text is, so that both loads are under way at once.
//
//   | one waypoint for 512 code points: 4 bytes | plane table | text |
//
// A waypoint is how far its code point lies past `rows + position`; a guess interpolates two.
// A wrong guess costs time only.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "strdict/impl/base/byte_vectors.h"

namespace strdict {

struct Waypoints {
  static constexpr std::size_t kStride = 512;

  static std::size_t bytes_for(std::size_t length) {
    return (length / kStride + 2) * sizeof(std::uint32_t);
  }

  template <class Table>
  void fill(const Table& table, std::size_t length) const {
    for (std::size_t i = 0; i * sizeof(std::uint32_t) < bytes_for(length); ++i) {
      const std::size_t position = std::min(i * kStride, length);
      simd::write(first + i * sizeof(std::uint32_t),
                  static_cast<std::uint32_t>(table.locate(position) - (table.rows + position)));
    }
  }

  HWY_INLINE void prefetch(const std::uint8_t* rows, std::size_t position) const {
    const std::uint8_t* pair = first + position / kStride * sizeof(std::uint32_t);
    const std::size_t before = simd::read<std::uint32_t>(pair);
    const std::size_t after = simd::read<std::uint32_t>(pair + sizeof(std::uint32_t));
    __builtin_prefetch(rows + position + before +
                       (after - before) * (position % kStride) / kStride);
  }

  std::uint8_t* first;
};

}  // namespace strdict
