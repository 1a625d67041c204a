// All the index of a string that is ASCII but for one run of at most 64 bytes:
//
//   | header | first code point of the run | code points in it | UTF-8 |
#pragma once

#include <cstddef>
#include <cstdint>

#include "strdict/impl/base/utf8_seek.h"
#include "strdict/impl/string/utf8_block.h"

namespace strdict {

struct Island {
  bool holds(std::size_t position) const { return position - first < points; }

  const std::uint8_t* locate_outside(const Utf8Block& block, std::size_t position) const {
    const std::size_t all_if_after = 0 - std::size_t{position >= first};
    return block.body() + sizeof(Island) + position +
           ((block.large_size() - block.large_length()) & all_if_after);
  }

  HWY_INLINE const std::uint8_t* locate(const Utf8Block& block, std::size_t position) const {
    if (!holds(position)) return locate_outside(block, position);
    const std::uint8_t* run = block.body() + sizeof(Island) + first;
    return run + bits::select(utf8::start_bits(run, block.large_size() - first), position - first);
  }

  std::uint32_t first;
  std::uint32_t points;
};

}  // namespace strdict
