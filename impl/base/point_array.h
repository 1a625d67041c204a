// A view of code points stored 1, 2 or 4 bytes each.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

#include "strdict/impl/base/utf8.h"

namespace strdict {

// Calls `use` with a null pointer to the unsigned type of 1 << shift bytes.
template <class Use>
decltype(auto) with_unit_type(unsigned shift, Use&& use) {
  if (shift == 0) return use(static_cast<std::uint8_t*>(nullptr));
  if (shift == 1) return use(static_cast<std::uint16_t*>(nullptr));
  return use(static_cast<std::uint32_t*>(nullptr));
}

// The least shift whose units hold `point`.
constexpr unsigned shift_for(char32_t point) {
  return unsigned{point > 0xFF} + unsigned{point > 0xFFFF};
}

struct PointArray {
  const void* units;
  std::size_t count;
  unsigned shift;  // A unit has 1 << shift bytes.

  // Calls `use` with a pointer to the units as their own type.
  template <class Use>
  decltype(auto) with_units(Use&& use) const {
    return with_unit_type(shift,
                          [&]<class Unit>(Unit*) { return use(static_cast<const Unit*>(units)); });
  }

  char32_t operator[](std::size_t position) const {
    return with_units([position](const auto* points) -> char32_t { return points[position]; });
  }

  std::string_view bytes() const { return {static_cast<const char*>(units), count << shift}; }

  PointArray part(std::size_t begin, std::size_t end) const {
    return {static_cast<const char*>(units) + (begin << shift), end - begin, shift};
  }

  // The bitwise or of all code points, which needs as wide a unit as the largest does.
  char32_t joined_bits() const {
    return with_units([size = count]<class Unit>(const Unit* points) -> char32_t {
      Unit joined = 0;
      for (std::size_t i = 0; i < size; ++i) joined |= points[i];
      return joined;
    });
  }

  // Needs every code point to fit `out_shift`.
  void copy_to(void* out, unsigned out_shift) const {
    with_unit_type(out_shift, [&]<class Unit>(Unit*) {
      with_units([&](const auto* points) { std::copy_n(points, count, static_cast<Unit*>(out)); });
    });
  }

  // Writes at most four bytes a code point and returns their end.
  char* encode(char* out) const {
    return with_units([out, size = count](const auto* points) mutable {
      for (std::size_t i = 0; i < size; ++i) out = utf8::encode(points[i], out);
      return out;
    });
  }

  // In code point order. Needs equal counts.
  int compare(const PointArray& other) const {
    if (shift == other.shift && bytes() == other.bytes()) return 0;
    return with_units([&](const auto* left) {
      return other.with_units([&](const auto* right) {
        const auto [mine, theirs] = std::mismatch(left, left + count, right);
        return mine == left + count ? 0 : int{*mine > *theirs} - int{*mine < *theirs};
      });
    });
  }

  // The first match from `from` on, or `npos`. The needle must have the same shift.
  std::size_t find(const PointArray& needle, std::size_t from) const {
    const std::string_view all = bytes();
    const std::string_view wanted = needle.bytes();
    while (true) {
      const void* match = memmem(all.data() + (from << shift), (count - from) << shift,
                                 wanted.data(), wanted.size());
      if (match == nullptr) return std::string_view::npos;
      const auto offset = static_cast<std::size_t>(static_cast<const char*>(match) - all.data());
      if (offset >> shift << shift == offset) return offset >> shift;
      from = (offset >> shift) + 1;  // The match straddled units.
    }
  }
};

// Uninitialised room for four bytes a code point, on the stack if they are few.
class PointScratch {
 public:
  explicit PointScratch(std::size_t points) {
    if (points * 4 > local_.size()) heap_ = std::make_unique_for_overwrite<std::byte[]>(points * 4);
  }

  void* data() { return heap_ ? heap_.get() : local_.data(); }

 private:
  alignas(std::uint32_t) std::array<std::byte, 512> local_;
  std::unique_ptr<std::byte[]> heap_;
};

}  // namespace strdict
