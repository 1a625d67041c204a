// Substring search over units of one width, choosing among methods where CPython 3.14 does.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <cwchar>
#include <span>

#include "strdict/impl/string/concept.h"

namespace strdict {

class SkipSearch {
 public:
  // Needs a needle that is not empty and no longer than the text.
  template <class Unit>
  static std::size_t find(std::span<const Unit> text, std::span<const Unit> needle) {
    if (needle.size() == 1) return find_unit(text, needle[0]);
    const bool small = text.size() < 2500 || (needle.size() < 100 && text.size() < 30000);
    return small || needle.size() < 6 ? find_by_skipping(text, needle) : find_linear(text, needle);
  }

 private:
  template <class Unit>
  static std::size_t position_of(const void* match, std::span<const Unit> text) {
    if (match == nullptr) return kNotFound;
    const auto* start = reinterpret_cast<const char*>(text.data());
    return static_cast<std::size_t>(static_cast<const char*>(match) - start) / sizeof(Unit);
  }

  template <class Unit>
  static std::size_t find_unit(std::span<const Unit> text, Unit unit) {
    if constexpr (sizeof(Unit) == 1) {
      return position_of(std::memchr(text.data(), unit, text.size()), text);
    } else if constexpr (sizeof(Unit) == sizeof(wchar_t)) {
      const auto* wide = reinterpret_cast<const wchar_t*>(text.data());
      return position_of(std::wmemchr(wide, static_cast<wchar_t>(unit), text.size()), text);
    } else {
      // The C library has no 16-bit search, so look for the low byte and check each candidate.
      // A plain scan after each false one bounds the cost where that byte is common.
      constexpr std::size_t kScanned = 40;
      for (std::size_t from = 0; from < text.size();) {
        const auto rest = text.subspan(from);
        from = position_of(std::memchr(rest.data(), unit & 0xFF, rest.size_bytes()), text);
        if (from == kNotFound) break;
        for (const std::size_t end = std::min(from + kScanned, text.size()); from < end; ++from) {
          if (text[from] == unit) return from;
        }
      }
      return kNotFound;
    }
  }

  // Tests the last unit first. A 64-bit filter of the needle's units allows a jump of its whole
  // length when the unit after the window is not among them. Reads the text's terminator.
  template <class Unit>
  static std::size_t find_by_skipping(std::span<const Unit> text, std::span<const Unit> needle) {
    const auto bit = [](Unit unit) { return std::uint64_t{1} << (unit & 63); };
    const std::size_t last = needle.size() - 1;
    std::uint64_t filter = bit(needle[last]);
    std::size_t gap = last;
    for (std::size_t position = 0; position < last; ++position) {
      filter |= bit(needle[position]);
      if (needle[position] == needle[last]) gap = last - position - 1;
    }
    const Unit* ends = text.data() + last;
    for (std::size_t start = 0; start < text.size() - last; ++start) {
      std::size_t skip = 0;
      if (ends[start] == needle[last]) {
        std::size_t matched = 0;
        while (matched < last && text[start + matched] == needle[matched]) ++matched;
        if (matched == last) return start;
        skip = gap;
      }
      if ((filter & bit(ends[start + 1])) == 0) skip = needle.size();
      start += skip;
    }
    return kNotFound;
  }

  // The C library's two-way search stands in for CPython's. A match inside a unit is no match.
  template <class Unit>
  static std::size_t find_linear(std::span<const Unit> text, std::span<const Unit> needle) {
    for (std::size_t from = 0; from < text.size();) {
      const auto rest = text.subspan(from);
      const void* match =
          memmem(rest.data(), rest.size_bytes(), needle.data(), needle.size_bytes());
      const std::size_t position = position_of(match, text);
      if (position == kNotFound || match == &text[position]) return position;
      from = position + 1;
    }
    return kNotFound;
  }
};

}  // namespace strdict
