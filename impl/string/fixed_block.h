// The storage of a fixed-width string: | header | code points, all 1, 2 or 4 bytes wide | 0 |
// A block takes as many bytes as sys.getsizeof reports for the str that it models.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include "strdict/impl/base/byte_vectors.h"
#include "strdict/impl/base/counted.h"

namespace strdict {

// The narrowest form that holds every code point of a string.
enum class Kind : std::uint8_t { kAscii, kLatin1, kUcs2, kUcs4 };

// `bits` is the widest code point, or all of them or-ed together.
constexpr Kind kind_of(char32_t bits) {
  return static_cast<Kind>(int{bits >= 0x80} + int{bits >= 0x100} + int{bits >= 0x10000});
}

constexpr std::uint8_t width_of(Kind kind) {
  return static_cast<std::uint8_t>(kind == Kind::kAscii ? 1 : 1 << (std::to_underlying(kind) - 1));
}

struct FixedHeader : CountedHeader {
  static constexpr std::uint64_t kNotHashed = ~std::uint64_t{0};

  Kind kind;
  std::uint8_t width;
  std::size_t length;
  std::uint64_t hash = kNotHashed;
};

template <class Spec>
class FixedBlock {
 public:
  // The units are left for the caller to fill.
  FixedBlock(std::size_t length, Kind kind)
      : FixedBlock(allocate_bytes(bytes_for(length, stored_kind(kind))), length, kind) {}

  // The empty string and the first 256 code points exist once, outside the heap.
  static FixedBlock empty() { return shared(kSharedCharacters); }
  static FixedBlock character(char32_t point) {
    if (point < kSharedCharacters) return shared(point);
    FixedBlock block(1, kind_of(point));
    block.fill(0, std::span<const char32_t>(&point, 1));
    return block;
  }

  static constexpr Kind stored_kind(Kind kind) { return std::max(kind, Spec::kNarrowest); }
  static constexpr std::size_t header_bytes(Kind kind) {
    return kind == Kind::kAscii ? Spec::kAsciiHeaderBytes : Spec::kHeaderBytes;
  }
  static constexpr std::size_t bytes_for(std::size_t length, Kind kind) {
    return header_bytes(kind) + (length + 1) * width_of(kind);
  }

  FixedHeader* header() const { return header_.get(); }
  std::size_t length() const { return header_->length; }
  Kind kind() const { return kAlwaysWidest ? Kind::kUcs4 : header_->kind; }
  std::size_t width() const { return kAlwaysWidest ? 4 : header_->width; }

  // The text starts at one offset in every form; the rest of the larger header follows it.
  template <class Unit>
  Unit* units() const {
    return reinterpret_cast<Unit*>(reinterpret_cast<char*>(header()) + Spec::kAsciiHeaderBytes);
  }

  // Calls `action` with the units as a span of their own type.
  template <class Action>
  [[gnu::always_inline]] decltype(auto) visit(Action&& action) const {
    if constexpr (!kAlwaysWidest) {
      if (width() == 1) return action(std::span(units<std::uint8_t>(), length()));
      if (width() == 2) return action(std::span(units<char16_t>(), length()));
    }
    return action(std::span(units<char32_t>(), length()));
  }

  // Writes `source`, whose code points all fit this block's width, at `position`.
  template <class From>
  void fill(std::size_t position, std::span<From> source) const {
    visit([&]<class To>(std::span<To> target) {
      To* __restrict out = target.data() + position;
      if constexpr (sizeof(To) == sizeof(From)) {
        simd::copy_long({reinterpret_cast<const char*>(source.data()), source.size_bytes()},
                        reinterpret_cast<std::uint8_t*>(out));
      } else {
        for (const From unit : source) *out++ = static_cast<To>(unit);
      }
    });
  }

 private:
  static constexpr bool kAlwaysWidest = Spec::kNarrowest == Kind::kUcs4;
  static constexpr char32_t kSharedCharacters = 256;
  static_assert(sizeof(FixedHeader) <= Spec::kAsciiHeaderBytes);

  FixedBlock(void* storage, std::size_t length, Kind kind) : header_(new (storage) FixedHeader) {
    header_->kind = stored_kind(kind);
    header_->width = width_of(stored_kind(kind));
    header_->length = length;
    visit([length](auto text) { text.data()[length] = 0; });
  }
  explicit FixedBlock(FixedHeader* header) : header_(header) { ++header->references; }

  // Each shared string keeps one reference that no handle owns, so none is ever freed.
  [[gnu::noinline]] static FixedBlock shared(char32_t number) {
    struct alignas(FixedHeader) Storage {
      std::array<std::byte, bytes_for(1, Kind::kUcs4)> bytes;
    };
    static std::array<Storage, kSharedCharacters + 1> storage;
    static const auto headers = [] {
      std::array<FixedHeader*, kSharedCharacters + 1> made{};
      for (char32_t point = 0; point <= kSharedCharacters; ++point) {
        const std::size_t length = point < kSharedCharacters ? 1 : 0;
        const FixedBlock block(&storage[point], length,
                               length == 0 ? Kind::kAscii : kind_of(point));
        block.fill(0, std::span<const char32_t>(&point, length));
        made[point] = block.header();
        ++made[point]->references;
      }
      return made;
    }();
    return FixedBlock(headers[number]);
  }

  Counted<FixedHeader> header_;
};

}  // namespace strdict
