// The form of a blocked string in which few code points are wide, and each is set apart on its own.
//
//   | a byte for each code point; kMark for a wide one | zeros to a multiple of 4 | patches |
//   patch:  | position | code point |     in order of position
//
// A read is one load, and a binary search if that finds the mark.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "strdict/impl/base/point_array.h"

namespace strdict {

// A view of `size` bytes.
struct PatchedPoints {
  struct Patch {
    std::uint32_t position;
    std::uint32_t point;
  };

  // With no patch at its position, it is U+00FF.
  static constexpr std::uint8_t kMark = 0xFF;
  // A random read mispredicts if it lands on a patch, so at most one in this many may.
  static constexpr std::size_t kPointsPerPatch = 64;

  static std::size_t size_for(std::size_t length, std::size_t patches) {
    return (length + 3) / 4 * 4 + patches * sizeof(Patch);
  }

  std::span<Patch> patches() const {
    return {reinterpret_cast<Patch*>(bytes + size_for(length, 0)),
            reinterpret_cast<Patch*>(bytes + size)};
  }

  // One wide code point, or the narrow ones up to the next. Needs position < length.
  PointArray run_from(std::size_t position) const {
    const auto next = std::ranges::lower_bound(patches(), position, {}, &Patch::position);
    const std::size_t end = next == patches().end() ? length : next->position;
    if (end == position) return {&next->point, 1, shift_for(next->point)};
    return {bytes + position, end - position, 0};
  }

  // Needs a mark at `position`.
  [[gnu::noinline, gnu::cold]] char32_t marked(std::size_t position) const {
    return run_from(position)[0];
  }

  std::uint8_t* bytes;
  std::size_t length;
  std::size_t size;
};

}  // namespace strdict
