// No index: a read counts first bytes from the start of the text, a vector at a time.
//
// This is what Rust's and Go's strings offer, with a faster count. It departs from them in knowing
// its length and whether it is ASCII, which it shares with the other policies (utf8_indexed.h).
#pragma once

#include <cstddef>

#include "strdict/impl/base/utf8_seek.h"
#include "strdict/impl/string/utf8_block.h"
#include "strdict/impl/string/utf8_indexed.h"

namespace strdict {

struct ScanIndex : Utf8IndexDefaults {
  static char32_t at(const Utf8Block& block, std::size_t position) {
    return utf8::read_point(block.body() + utf8::skip_points(block.text_after(0), 0, position));
  }

  static ByteRange range(const Utf8Block& block, std::size_t begin, std::size_t end) {
    const std::size_t offset = utf8::skip_points(block.text_after(0), 0, begin);
    return {block.body() + offset,
            block.body() + utf8::skip_points(block.text_after(0), offset, end - begin)};
  }
};

}  // namespace strdict
