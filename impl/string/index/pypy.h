// PyPy's index (rpython/rlib/rutf8.py), made by a scalar loop at the first read. For 64 code
// points:
//
//   | base: 8 bytes | 16 one-byte offsets from it, to code points 1, 5, 9, ... 61 |
//
// A read steps one code point back or up to two forward, and decodes with branches. As in PyPy,
// ASCII has no index, a forward step takes no branch, and iteration does not use the index.
//
// Shared with utf8-planes: all of utf8_indexed.h.
// Departs from PyPy: validation is vectorised, header and text are one allocation, and `find`
// turns its byte offset into a position by counting what it passed, not by searching the index.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "strdict/impl/base/utf8.h"
#include "strdict/impl/base/utf8_seek.h"
#include "strdict/impl/string/index/lazy.h"

namespace strdict {

struct PypyEntry {
  std::uint64_t base;
  std::array<std::uint8_t, 16> offsets;
};

struct PypyIndex : LazyIndex<PypyIndex, PypyEntry> {
  static std::size_t padding(std::uint8_t /*form*/, std::size_t /*size*/) { return 0; }

  HWY_INLINE static char32_t at(const Utf8Block& block, std::size_t position) {
    const std::uint8_t* cursor = locate(block, position);
    return utf8::decode(cursor);
  }

  HWY_INLINE static ByteRange range(const Utf8Block& block, std::size_t begin, std::size_t end) {
    const auto start_of = [&block](std::size_t position) {
      return position == block.length() ? bytes_of(block) + block.size() : locate(block, position);
    };
    return {start_of(begin), start_of(end)};
  }

  static std::size_t bytes_for(const Utf8Block& block) {
    return (block.length() / 64 + 1) * sizeof(PypyEntry);
  }

  static void* build(const Utf8Block& block) {
    const std::size_t length = block.length();
    auto* entries = static_cast<PypyEntry*>(allocate_bytes(bytes_for(block)));
    const std::uint8_t* const bytes = bytes_of(block);
    const std::uint8_t* cursor = bytes;
    // Unlike a read, this loop is one chain of steps, which a predicted branch shortens.
    const auto step = [&cursor] { cursor = *cursor < 0x80 ? cursor + 1 : next(cursor); };
    for (std::size_t position = 0; position < length; position += 4) {
      PypyEntry& entry = entries[position / 64];
      if (position % 64 == 0) entry.base = static_cast<std::uint64_t>(cursor - bytes);
      step();
      entry.offsets[position / 4 % 16] = static_cast<std::uint8_t>(cursor - (bytes + entry.base));
      if (position + 4 >= length) break;
      step();
      step();
      step();
    }
    return entries;
  }

 private:
  static const std::uint8_t* next(const std::uint8_t* cursor) {
    return cursor + 1 + utf8::continuations_after(*cursor);
  }

  HWY_INLINE static const std::uint8_t* locate(const Utf8Block& block, std::size_t position) {
    const PypyEntry& entry = index_of(block)[position / 64];
    const std::uint8_t* cursor = bytes_of(block) + entry.base + entry.offsets[position / 4 % 16];
    if (position % 4 == 0) {
      --cursor;
      while (utf8::is_continuation(*cursor)) --cursor;
      return cursor;
    }
    if (position % 4 == 1) return cursor;
    return position % 4 == 2 ? next(cursor) : next(next(cursor));
  }
};

}  // namespace strdict
