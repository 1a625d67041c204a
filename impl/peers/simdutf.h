// PEP 393's layout at its best: simdutf converts, and a read does not branch on the width.
#pragma once

#include <simdutf.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "strdict/impl/string/fixed_width.h"

namespace strdict {

class SimdutfCodec {
 public:
  template <class Block>
  static std::optional<Block> decode(std::string_view text) {
    if (is_ascii(text)) return WordCodec::from_ascii<Block>(text);
    // The largest byte of valid text is the lead byte of its widest code point.
    std::uint8_t largest = 0;
    for (const char byte : text) largest = std::max(largest, static_cast<std::uint8_t>(byte));
    Block block(simdutf::count_utf8(text.data(), text.size()), kind_of_lead(largest));
    const std::size_t written = block.visit([text](auto units) { return convert(text, units); });
    if (written == 0) return std::nullopt;
    return block;
  }

  static char* encode(std::span<std::uint8_t> units, char* out) {
    const auto* latin1 = reinterpret_cast<const char*>(units.data());
    return out + simdutf::convert_latin1_to_utf8(latin1, units.size(), out);
  }
  static char* encode(std::span<char16_t> units, char* out) {
    return out + simdutf::convert_valid_utf16_to_utf8(units.data(), units.size(), out);
  }
  static char* encode(std::span<char32_t> units, char* out) {
    return out + simdutf::convert_valid_utf32_to_utf8(units.data(), units.size(), out);
  }

 private:
  // Text shorter than one vector is not worth the library's indirect call.
  static bool is_ascii(std::string_view text) {
    if (text.size() < 64) return WordCodec::ascii_prefix(text) == text.size();
    return simdutf::validate_ascii_with_errors(text.data(), text.size()).error == simdutf::SUCCESS;
  }

  // Each validates, and returns 0 for malformed text.
  static std::size_t convert(std::string_view text, std::span<std::uint8_t> units) {
    auto* latin1 = reinterpret_cast<char*>(units.data());
    return simdutf::convert_utf8_to_latin1(text.data(), text.size(), latin1);
  }
  static std::size_t convert(std::string_view text, std::span<char16_t> units) {
    return simdutf::convert_utf8_to_utf16(text.data(), text.size(), units.data());
  }
  static std::size_t convert(std::string_view text, std::span<char32_t> units) {
    return simdutf::convert_utf8_to_utf32(text.data(), text.size(), units.data());
  }
};

struct Pep393SimdSpec : Pep393Spec {
  using Codec = SimdutfCodec;
  static constexpr bool kReadsWithoutBranch = true;
};

using Pep393Simd = FixedWidth<Pep393SimdSpec>;

}  // namespace strdict
