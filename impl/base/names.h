// Which string constants CPython's compiler interns.
#pragma once

#include <algorithm>
#include <string_view>

namespace strdict {

// Only ASCII letters, digits and underscores, at any length; the empty string counts.
constexpr bool is_name_like(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_';
  });
}

}  // namespace strdict
