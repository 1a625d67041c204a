// UTF-8 to and from fixed width, by CPython 3.14's method: take ASCII a word at a time, count the
// code points to allocate exactly, guess the width from the first other character, and widen what
// has been written if a wider one turns up.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "strdict/impl/base/utf8.h"
#include "strdict/impl/string/fixed_block.h"

namespace strdict {

// The narrowest form for a code point that starts with this byte.
constexpr Kind kind_of_lead(std::uint8_t lead) {
  return static_cast<Kind>(int{lead >= 0x80} + int{lead >= 0xC4} + int{lead >= 0xF0});
}

class WordCodec {
 public:
  template <class Block>
  static std::optional<Block> decode(std::string_view text) {
    const std::size_t prefix = ascii_prefix(text);
    if (prefix == text.size()) return from_ascii<Block>(text);
    return decode_mixed<Block>(text, prefix);
  }

  // Returns the end of what it wrote, at most four bytes a unit.
  template <class Unit>
  static char* encode(std::span<Unit> units, char* out) {
    for (const Unit unit : units) out = utf8::encode(unit, out);
    return out;
  }

  template <class Block>
  static Block from_ascii(std::string_view text) {
    Block block(text.size(), Kind::kAscii);
    block.fill(0, std::span(utf8::bytes_of(text), text.size()));
    return block;
  }

  // How many bytes come before the first that is not ASCII.
  static std::size_t ascii_prefix(std::string_view text) {
    const std::uint8_t* bytes = utf8::bytes_of(text);
    std::size_t offset = 0;
    if (text.size() < kWord) {
      while (offset < text.size() && bytes[offset] < 0x80) ++offset;
      return offset;
    }
    const std::size_t last = text.size() - kWord;
    while (offset < last && high_bits(bytes + offset) == 0) offset += kWord;
    offset = std::min(offset, last);
    return offset + static_cast<std::size_t>(std::countr_zero(high_bits(bytes + offset))) / 8;
  }

 private:
  static constexpr std::size_t kWord = sizeof(std::uint64_t);
  static_assert(std::endian::native == std::endian::little);

  static std::uint64_t high_bits(const std::uint8_t* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, kWord);
    return word & 0x8080808080808080;
  }

  // Sums in single bytes, a run too short to overflow at a time, which vectorises well.
  static std::size_t count_leads(std::string_view text) {
    constexpr std::size_t kRun = 192;
    std::size_t leads = 0;
    for (std::size_t offset = 0; offset < text.size(); offset += kRun) {
      std::uint8_t in_run = 0;
      for (const char byte : text.substr(offset, kRun)) {
        in_run += !utf8::is_continuation(static_cast<std::uint8_t>(byte));
      }
      leads += in_run;
    }
    return leads;
  }

  template <class Block>
  [[gnu::noinline]] static std::optional<Block> decode_mixed(std::string_view text,
                                                             std::size_t prefix) {
    const std::uint8_t* cursor = utf8::bytes_of(text) + prefix;
    const std::uint8_t* end = utf8::bytes_of(text) + text.size();
    Block block(prefix + count_leads(text.substr(prefix)), kind_of_lead(*cursor));
    block.fill(0, std::span(utf8::bytes_of(text), prefix));
    for (std::size_t written = prefix;;) {
      block.visit([&](auto units) {
        written = static_cast<std::size_t>(decode_run(cursor, end, units.data() + written) -
                                           units.data());
      });
      if (cursor == end) return block;
      if (utf8::valid_sequence_size(cursor, static_cast<std::size_t>(end - cursor)) == 0) {
        return std::nullopt;
      }
      Block wider(block.length(), kind_of_lead(*cursor));
      block.visit([&](auto units) { wider.fill(0, units.first(written)); });
      block = std::move(wider);
    }
  }

  // Stops at the end, at a malformed sequence, or at a code point too wide for `Unit`.
  template <class Unit>
  static Unit* decode_run(const std::uint8_t*& position, const std::uint8_t* end,
                          Unit* __restrict out) {
    const std::uint8_t* cursor = position;
    while (cursor < end) {
      const auto available = static_cast<std::size_t>(end - cursor);
      if (*cursor >= 0x80) {
        if (sizeof(Unit) == 1 && *cursor >= 0xC4) break;
        if (sizeof(Unit) == 2 && *cursor >= 0xF0) break;
        if (utf8::valid_sequence_size(cursor, available) == 0) break;
        *out++ = static_cast<Unit>(utf8::decode(cursor));
      } else if (available >= kWord && high_bits(cursor) == 0) {
        for (std::size_t byte = 0; byte < kWord; ++byte) out[byte] = cursor[byte];
        cursor += kWord;
        out += kWord;
      } else {
        *out++ = *cursor++;
      }
    }
    position = cursor;
    return out;
  }
};

}  // namespace strdict
