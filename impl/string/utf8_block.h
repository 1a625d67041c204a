// The one allocation behind every UTF-8 string. The header has 16 bytes at any size:
//
//   small  | count | pool | size | continuation bytes | hash         | front | UTF-8 | pad |
//   large  | count | pool | 255  | form               | size, length | front | UTF-8 | pad | hash |
//             4      2      1      1                    8
//
// Most strings are small, and so pay nothing for sizes that they never reach. The front holds an
// index or a pointer to one, and the padding lets a read load more than it needs. ASCII has
// neither, and has a zero in the eighth byte, so reading it takes one test and one load at any
// size. A hash of zero is not yet computed.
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

  // What follows the header. Not const: handles share a block, and fill its caches as they read.
  std::uint8_t* body() const {
    return reinterpret_cast<std::uint8_t*>(const_cast<Utf8Block*>(this)) + sizeof(Utf8Block);
  }
  std::string_view text_after(std::size_t front_bytes) const {
    return {reinterpret_cast<const char*>(body()) + front_bytes, size()};
  }

  std::uint8_t small_size;
  std::uint8_t form;
  std::array<std::uint32_t, 2> hash_or_sizes;
};

static_assert(sizeof(Utf8Block) == 16 && sizeof(Utf8Block) >= utf8::kSeekMargin);

// The bytes of a run of code points.
struct ByteRange {
  const std::uint8_t* begin;
  const std::uint8_t* end;
};

}  // namespace strdict
