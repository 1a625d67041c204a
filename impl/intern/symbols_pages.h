// Where the symbol table keeps its texts: records in pages of 2 KiB, at even addresses.
//
//   up to 63 bytes:  | size: 1 byte | text |
//   longer:          | kApart       | number of a text allocated on its own: 4 bytes |
//
// A position counts pairs of bytes through all pages, so it is small enough to share a word of
// the index with a tag.
#pragma once

#include <algorithm>
#include <bit>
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
  SymbolPages() = default;
  SymbolPages(const SymbolPages&) = delete;
  SymbolPages& operator=(const SymbolPages&) = delete;
  ~SymbolPages() {
    for (std::uint32_t first = 0; first < end_; first += kPageUnits) delete[] record(first);
  }

  HWY_INLINE char* record(std::uint32_t position) const {
    return std::bit_cast<char*>(origins_[position / kPageUnits] + std::size_t{position} * kUnit);
  }

  std::string_view text(std::uint32_t position) const {
    const char* found = record(position);
    if (*found == kApart) return apart_[simd::read<std::uint32_t>(found + 1)];
    return {found + 1, static_cast<std::size_t>(*found)};
  }

  HWY_INLINE bool has_room(std::size_t size) const {
    return next_ + units(size <= kLongestInPage ? size : sizeof(std::uint32_t)) <= end_;
  }
  // Where the positions will end after `extend`. The first page starts small, and doubles.
  std::uint32_t next_end() const { return end_ + std::clamp(end_, kFirstUnits, kPageUnits); }

  // Makes room for any record. Moves those of a first page that is still growing.
  void extend() {
    const std::uint32_t end = next_end();
    const std::uint32_t first = end <= kPageUnits ? 0 : end_;
    auto page = std::make_unique_for_overwrite<char[]>(std::size_t{end - first} * kUnit);
    const auto origin = std::bit_cast<std::uintptr_t>(page.get()) - std::size_t{first} * kUnit;
    if (first == end_) {
      origins_.push_back(origin);
      next_ = first;
    } else {
      const std::unique_ptr<char[]> smaller(record(0));
      std::copy_n(smaller.get(), std::size_t{next_} * kUnit, page.get());
      origins_[0] = origin;
    }
    cursor_ = page.release() + std::size_t{next_ - first} * kUnit;
    end_ = end;
  }

  // Needs room, and a size that fits a page. `write` is given the place for the text.
  template <class Write>
  HWY_INLINE std::uint32_t add(std::size_t size, Write write) {
    char* const record = cursor_;
    const std::uint32_t position = next_;
    cursor_ += std::size_t{units(size)} * kUnit;
    next_ += units(size);
    *record = static_cast<char>(size);
    write(record + 1);
    return position;
  }

  // Needs room.
  std::uint32_t add(std::string_view text) {
    if (text.size() <= kLongestInPage) {
      return add(text.size(), [text](char* to) { text.copy(to, text.size()); });
    }
    const auto number = static_cast<std::uint32_t>(apart_.size());
    apart_.emplace_back(text);
    const std::uint32_t position =
        add(sizeof(number), [number](char* to) { simd::write(to, number); });
    *record(position) = kApart;
    return position;
  }

 private:
  static constexpr std::uint32_t kUnit = 2;
  static constexpr std::uint32_t kPageUnits = 1024;
  static constexpr std::uint32_t kFirstUnits = kPageUnits / 4;
  // Longer records would use up positions, and so force the index to grow while nearly empty.
  static constexpr std::size_t kLongestInPage = 63;
  static constexpr char kApart = kLongestInPage + 1;

  static std::uint32_t units(std::size_t size) {
    return static_cast<std::uint32_t>(size / kUnit + 1);
  }

  // For each page, where position 0 would be if all were in one piece.
  std::vector<std::uintptr_t> origins_;
  std::vector<std::string> apart_;
  char* cursor_ = nullptr;  // Where position `next_` is.
  std::uint32_t next_ = 0;
  std::uint32_t end_ = 0;
};

}  // namespace strdict
