// The first read makes a fixed-width copy of the whole text, and the string keeps both.
//
//   copy  | shift: 4 bytes | code points: 1, 2 or 4 bytes each, by the widest |
//
// Reads then cost what they do in PEP 393, plus a pointer. The copy gives no byte offsets, so a
// slice is encoded from it, and a search that starts past the beginning runs in it.
//
// Shared with utf8-planes: all of utf8_indexed.h, and the vector decoder that fills the copy.
// It follows no released runtime: it is PEP 393's cached UTF-8 with the two roles exchanged.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "strdict/impl/base/point_array.h"
#include "strdict/impl/base/utf8_survey.h"
#include "strdict/impl/base/utf8_widen.h"
#include "strdict/impl/string/index/lazy.h"

namespace strdict {

struct CopyIndex : LazyIndex<CopyIndex, std::uint32_t> {
  static std::size_t padding(std::uint8_t /*form*/, std::size_t /*size*/) { return 0; }

  HWY_INLINE static char32_t at(const Utf8Block& block, std::size_t position) {
    return copy_of(block)[position];
  }

  // Gives the slice's UTF-8 to `make`.
  template <class Make>
  static auto slice(const Utf8Block& block, std::size_t begin, std::size_t end, Make make) {
    const PointArray points = copy_of(block).part(begin, end);
    PointScratch scratch(points.count);
    char* text = static_cast<char*>(scratch.data());
    return make(std::string_view(text, points.encode(text)));
  }

  static std::size_t find(const Utf8Block& block, std::string_view needle,
                          std::size_t needle_length, std::size_t from) {
    const PointArray points = copy_of(block);
    if (utf8::fixed_width_shift(needle) > points.shift) return kNotFound;
    PointScratch scratch(needle_length);
    widen_into(needle, scratch.data(), points.shift);
    return points.find({scratch.data(), needle_length, points.shift}, from);
  }

  static std::size_t bytes_for(const Utf8Block& block) {
    return sizeof(std::uint32_t) + copy_of(block).bytes().size();
  }

  static void* build(const Utf8Block& block) {
    const unsigned shift = utf8::fixed_width_shift(text_of(block));
    auto* copy = static_cast<std::uint32_t*>(
        allocate_bytes(sizeof(std::uint32_t) + (block.length() << shift)));
    copy[0] = shift;
    widen_into(text_of(block), copy + 1, shift);
    return copy;
  }

 private:
  HWY_INLINE static PointArray copy_of(const Utf8Block& block) {
    const std::uint32_t* copy = index_of(block);
    return {copy + 1, block.length(), copy[0]};
  }

  static void widen_into(std::string_view text, void* out, unsigned shift) {
    utf8::for_each_batch(text, [&](const std::uint32_t* points, std::size_t count) {
      PointArray{points, count, 2}.copy_to(out, shift);
      out = static_cast<char*>(out) + (count << shift);
    });
  }
};

}  // namespace strdict
