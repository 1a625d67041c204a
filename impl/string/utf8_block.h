// The one allocation behind every UTF-8 string. The header has 16 bytes at any size:
//
//   small  | count | pool | size | continuation bytes | hash         | UTF-8 | slot |
//   large  | count | pool | 255  | form               | size, length | UTF-8 | slot | hash | index
//   |
//             4      2      1      1                    8
//
// Most strings are small, and so pay nothing for sizes that they never reach. In both layouts the
// text starts at the same place and a zero in the eighth byte means ASCII, so reading ASCII takes
// one test and one load. The slot holds a lazy index's pointer, or else is three bytes of padding
// for word loads; small ASCII strings have none. A hash of zero is not yet computed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "strdict/impl/base/counted.h"
#include "strdict/impl/base/utf8_seek.h"

namespace strdict {

struct Utf8Block : CountedHeader {
  // Two chunks: as far as a read can search without an index and without a loop.
  static constexpr std::size_t kSmallBytes = 2 * simd::kChunk;
  static constexpr std::uint8_t kLarge = 255;
  static constexpr std::uint8_t kAscii = 0;
  // The forms of large non-ASCII strings start here, above any small string's continuation bytes.
  static constexpr std::uint8_t kFirstLargeForm = kSmallBytes;

  bool is_small() const { return small_size != kLarge; }
  bool is_ascii() const { return form == kAscii; }
  std::size_t size() const { return is_small() ? small_size : large_size(); }
  std::size_t length() const {
    return is_small() ? std::size_t{small_size} - form : large_length();
  }
  std::size_t large_size() const { return hash_or_sizes[0]; }
  std::size_t large_length() const { return hash_or_sizes[1]; }

  // Not const, like the lazy caches behind the text: handles share a block and never copy it.
  std::uint8_t* bytes() const {
    return reinterpret_cast<std::uint8_t*>(const_cast<Utf8Block*>(this) + 1);
  }
  std::string_view text() const { return {reinterpret_cast<const char*>(bytes()), size()}; }
  std::uint8_t* slot() const { return bytes() + size(); }

  // The offset of the code point that is `points` after the one at `offset`.
  std::size_t skip(std::size_t offset, std::size_t points) const {
    return offset + utf8::skip_points(bytes() + offset, size() - offset, points);
  }

  std::uint8_t small_size;
  std::uint8_t form;
  std::array<std::uint32_t, 2> hash_or_sizes;
};

static_assert(sizeof(Utf8Block) == 16 && sizeof(Utf8Block) >= utf8::kSeekMargin);

// Byte offsets of a run of code points.
struct ByteRange {
  std::size_t begin;
  std::size_t end;
};

}  // namespace strdict
