// Scalar UTF-8, one code point at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace strdict::utf8 {

inline constexpr std::size_t kValid = std::string_view::npos;

constexpr bool is_continuation(std::uint8_t byte) { return (byte & 0xC0) == 0x80; }

constexpr std::size_t encoded_size(char32_t point) {
  return 1 + std::size_t{point >= 0x80} + std::size_t{point >= 0x800} +
         std::size_t{point >= 0x10000};
}

// Reads one code point of valid text and moves `cursor` past it.
inline char32_t decode(const std::uint8_t*& cursor) {
  const std::uint8_t* bytes = cursor;
  const char32_t lead = bytes[0];
  if (lead < 0x80) {
    cursor += 1;
    return lead;
  }
  if (lead < 0xE0) {
    cursor += 2;
    return (lead & 0x1F) << 6 | (bytes[1] & 0x3F);
  }
  if (lead < 0xF0) {
    cursor += 3;
    return (lead & 0x0F) << 12 | (bytes[1] & 0x3F) << 6 | (bytes[2] & 0x3F);
  }
  cursor += 4;
  return (lead & 0x07) << 18 | (bytes[1] & 0x3F) << 12 | (bytes[2] & 0x3F) << 6 | (bytes[3] & 0x3F);
}

// Writes one code point and returns the end of what it wrote.
inline char* encode(char32_t point, char* out) {
  const auto put = [&out](char32_t bits) { *out++ = static_cast<char>(bits); };
  if (point < 0x80) {
    put(point);
    return out;
  }
  if (point < 0x800) {
    put(0xC0 | point >> 6);
  } else {
    if (point < 0x10000) {
      put(0xE0 | point >> 12);
    } else {
      put(0xF0 | point >> 18);
      put(0x80 | (point >> 12 & 0x3F));
    }
    put(0x80 | (point >> 6 & 0x3F));
  }
  put(0x80 | (point & 0x3F));
  return out;
}

inline void append(char32_t point, std::string& out) {
  char bytes[4];
  out.append(bytes, encode(point, bytes));
}

// The length of the well-formed sequence at `bytes`, or 0. Overlong forms, surrogates, values past
// U+10FFFF and sequences cut short by `available` (at least 1) are not well formed.
inline std::size_t valid_sequence_size(const std::uint8_t* bytes, std::size_t available) {
  const std::uint8_t lead = bytes[0];
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || available < 2 || !is_continuation(bytes[1])) return 0;
  if (lead < 0xE0) return 2;
  if (available < 3 || !is_continuation(bytes[2])) return 0;
  if (lead < 0xF0) {
    return (lead == 0xE0 && bytes[1] < 0xA0) || (lead == 0xED && bytes[1] >= 0xA0) ? 0 : 3;
  }
  if (lead > 0xF4 || available < 4 || !is_continuation(bytes[3])) return 0;
  return (lead == 0xF0 && bytes[1] < 0x90) || (lead == 0xF4 && bytes[1] >= 0x90) ? 0 : 4;
}

inline const std::uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const std::uint8_t*>(text.data());
}

// Where the first ill-formed sequence starts, or `kValid`.
inline std::size_t first_bad_byte(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size();) {
    const std::size_t size = valid_sequence_size(bytes_of(text) + offset, text.size() - offset);
    if (size == 0) return offset;
    offset += size;
  }
  return kValid;
}

// Calls `visit` with each code point of valid text.
template <class Visit>
void for_each(std::string_view text, Visit&& visit) {
  const std::uint8_t* cursor = bytes_of(text);
  for (const std::uint8_t* end = cursor + text.size(); cursor < end;) visit(decode(cursor));
}

// The same, with an inner loop for runs of ASCII. GCC aligns that loop; the other's ASCII path can
// straddle two cache lines, and then takes a third longer.
template <class Visit>
void for_each_mostly_ascii(std::string_view text, Visit&& visit) {
  const std::uint8_t* cursor = bytes_of(text);
  for (const std::uint8_t* end = cursor + text.size(); cursor < end;) {
    while (*cursor < 0x80) [[likely]] {
      visit(char32_t{*cursor});
      if (++cursor == end) return;
    }
    visit(decode(cursor));
  }
}

}  // namespace strdict::utf8
