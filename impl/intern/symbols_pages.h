// Where the symbol table keeps its texts: records in pages that never move, at multiples of 4
// bytes.
//
//   up to 63 bytes:  | size: 1 byte | text |
//   longer:          | kApart       | number of a text allocated on its own: 4 bytes |
//
// A position counts those 4-byte units through all pages, so it is small enough to share a word of
// the index with a tag.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "strdict/impl/base/byte_vectors.h"

namespace strdict {

class SymbolPages {
 public:
  // No next record has a higher position.
  std::size_t highest_next_position() const { return next_ + units(kLongestInPage); }

  HWY_INLINE char* record(std::uint32_t position) const {
    return pages_[position / kPageUnits].get() + position % kPageUnits * kUnit;
  }

  std::string_view text(std::uint32_t position) const {
    const char* found = record(position);
    if (*found == kApart) return apart_[simd::read<std::uint32_t>(found + 1)];
    return {found + 1, static_cast<std::size_t>(*found)};
  }

  // Starts the record of a text that fits a page, for the caller to fill.
  HWY_INLINE std::uint32_t add_blank(std::size_t size) {
    if (next_ + units(size) > end_) [[unlikely]]
      add_page();
    const std::uint32_t position = next_;
    next_ += units(size);
    *record(position) = static_cast<char>(size);
    return position;
  }

  std::uint32_t add(std::string_view text) {
    if (text.size() <= kLongestInPage) {
      const std::uint32_t position = add_blank(text.size());
      text.copy(record(position) + 1, text.size());
      return position;
    }
    const auto number = static_cast<std::uint32_t>(apart_.size());
    if (next_ + units(sizeof(number)) > end_) add_page();
    apart_.emplace_back(text);
    const std::uint32_t position = add_blank(sizeof(number));
    *record(position) = kApart;
    simd::write(record(position) + 1, number);
    return position;
  }

 private:
  static constexpr std::uint32_t kUnit = 4;
  static constexpr std::uint32_t kPageUnits = 512;
  // Longer records would use up positions, and so force the index to grow while nearly empty.
  static constexpr std::size_t kLongestInPage = 63;
  static constexpr char kApart = kLongestInPage + 1;

  static std::uint32_t units(std::size_t size) {
    return static_cast<std::uint32_t>(size / kUnit + 1);
  }

  [[gnu::noinline]] void add_page() {
    pages_.push_back(std::make_unique_for_overwrite<char[]>(std::size_t{kPageUnits} * kUnit));
    next_ = end_;
    end_ += kPageUnits;
  }

  std::vector<std::unique_ptr<char[]>> pages_;
  std::vector<std::string> apart_;
  std::uint32_t next_ = 0;
  std::uint32_t end_ = 0;
};

}  // namespace strdict
