// ICU's UnicodeString: UTF-16, as Java and JavaScript store text, here indexed by code point.
//
//   | count | hash | length | UnicodeString: 64 bytes, which hold up to 27 units | -> longer text
//
// The counted block makes a handle as cheap to copy as the others, and caches the hash and the
// length in code points. Without surrogates a position is a unit's index; with any, a read walks
// from the start, as `moveIndex32` and Java's `offsetByCodePoints` do.
// Departs from Java and V8: they store Latin-1 text in one byte a code point.
#pragma once

#include <unicode/unistr.h>
#include <unicode/ustring.h>
#include <unicode/utf16.h>

#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "strdict/impl/base/counted.h"
#include "strdict/impl/base/hash.h"
#include "strdict/impl/string/concept.h"

namespace strdict {

class Utf16String {
 public:
  static constexpr bool kRelocatable = true;
  // ICU counts in signed 32 bits, and a unit may take three bytes of UTF-8. Longer input or a
  // longer result of `concat` throws std::length_error.
  static constexpr std::size_t kMaxUnits = INT32_MAX / 3;

  // `UnicodeString::fromUTF8` would replace bad bytes, so this makes the same call strictly.
  static std::optional<Utf16String> from_utf8(std::string_view text) {
    const std::int32_t size = checked(text.size());
    Utf16String result;
    icu::UnicodeString& units = result.block_->units;
    char16_t* buffer = units.getBuffer(size);
    if (buffer == nullptr) throw std::bad_alloc();
    std::int32_t count = 0;
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(buffer, units.getCapacity(), &count, text.data(), size, &status);
    if (U_FAILURE(status) != 0) return std::nullopt;
    units.releaseBuffer(count);
    // The buffer had a unit for each byte, which no runtime would keep for non-Latin text.
    if (size - count > size / 8) {
      const icu::UnicodeString roomy = std::exchange(units, with_room(count));
      units.append(roomy);
    }
    result.finish(static_cast<std::size_t>(count == size ? count : units.countChar32()));
    return result;
  }

  std::size_t length() const { return block_->length; }

  char32_t at(std::size_t position) const {
    if (!block_->has_surrogates) return units().getBuffer()[position];
    return static_cast<char32_t>(units().char32At(skip(0, position)));
  }

  template <class Visit>
  void for_each(Visit&& visit) const {
    const char16_t* buffer = units().getBuffer();
    const std::int32_t count = units().length();
    if (!block_->has_surrogates) {
      for (std::int32_t i = 0; i < count; ++i) visit(char32_t{buffer[i]});
      return;
    }
    for (std::int32_t i = 0; i < count;) {
      UChar32 point = 0;
      U16_NEXT_UNSAFE(buffer, i, point);
      visit(static_cast<char32_t>(point));
    }
  }

  Utf16String slice(std::size_t begin, std::size_t end) const {
    if (end - begin == length()) return *this;
    const std::int32_t first = skip(0, begin);
    Utf16String result;
    const std::int32_t count = skip(first, end - begin) - first;
    result.block_->units = with_room(count);
    result.block_->units.append(units(), first, count);
    result.finish(end - begin);
    return result;
  }

  Utf16String concat(const Utf16String& other) const {
    if (other.length() == 0) return *this;
    if (length() == 0) return other;
    const std::int32_t count = checked(static_cast<std::size_t>(units().length()) +
                                       static_cast<std::size_t>(other.units().length()));
    Utf16String result;
    result.block_->units = with_room(count);
    result.block_->units.append(units()).append(other.units());
    result.finish(length() + other.length());
    return result;
  }

  std::size_t find(const Utf16String& needle, std::size_t from) const {
    if (needle.length() == 0) return from;
    const std::int32_t start = skip(0, from);
    const std::int32_t match = units().indexOf(needle.units(), start);
    if (match < 0) return kNotFound;
    const std::int32_t passed = match - start;
    return from + static_cast<std::size_t>(
                      block_->has_surrogates ? units().countChar32(start, passed) : passed);
  }

  int compare(const Utf16String& other) const {
    return units().compareCodePointOrder(other.units());
  }
  void append_utf8(std::string& out) const { units().toUTF8String(out); }

  std::uint64_t hash() const {
    if (block_->hash == 0) {
      block_->hash = hash_bytes(units().getBuffer(),
                                static_cast<std::size_t>(units().length()) * sizeof(char16_t));
    }
    return block_->hash;
  }

  bool operator==(const Utf16String& other) const {
    return is(other) || static_cast<bool>(units() == other.units());
  }
  bool is(const Utf16String& other) const { return block_.get() == other.block_.get(); }
  void prefetch() const { __builtin_prefetch(block_.get()); }
  CountedHeader* counted_header() const { return block_.get(); }

 private:
  struct Block : CountedHeader {
    bool has_surrogates = false;
    std::uint64_t hash = 0;
    std::size_t length = 0;
    icu::UnicodeString units;
  };

  Utf16String() : block_(Counted<Block>::allocate(0)) {}

  static std::int32_t checked(std::size_t count) {
    if (count > kMaxUnits) throw std::length_error("string too long for ICU");
    return static_cast<std::int32_t>(count);
  }

  // Empty. Left to grow by itself, a string takes a quarter more than it needs, and 128 units.
  static icu::UnicodeString with_room(std::int32_t count) { return {count, 0, 0}; }

  const icu::UnicodeString& units() const { return block_->units; }

  // ICU reports a failed allocation by leaving the string bogus.
  void finish(std::size_t length) {
    if (units().isBogus() != 0) throw std::bad_alloc();
    block_->length = length;
    block_->has_surrogates = length != static_cast<std::size_t>(units().length());
  }

  // The index of the unit that is `points` code points after `start`.
  std::int32_t skip(std::int32_t start, std::size_t points) const {
    const auto delta = static_cast<std::int32_t>(points);
    return block_->has_surrogates ? units().moveIndex32(start, delta) : start + delta;
  }

  Counted<Block> block_;
};

static_assert(CountedString<Utf16String>);

}  // namespace strdict
