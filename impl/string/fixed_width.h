// CPython's str (PEP 393): every code point takes 1, 2 or 4 bytes, as the widest one needs, so
// reading by position is one load. ASCII has a smaller header, and the hash is cached.
//
//   "az"    | 40-byte header | 61 | 7a | 00 |
//   "z中"   | 56-byte header | 7a 00 | 2d 4e | 00 00 |
//
// Invariant: a string has the narrowest form that holds it, so equal strings have equal bytes.
// Departures from CPython are listed in impl/fidelity.md.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <cwchar>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "strdict/impl/base/hash.h"
#include "strdict/impl/string/concept.h"
#include "strdict/impl/string/fixed_block.h"
#include "strdict/impl/string/fixed_codec.h"
#include "strdict/impl/string/fixed_search.h"

namespace strdict {

// CPython 3.14's sizes and methods, with the hash that all timed designs share.
struct Pep393Spec {
  using Codec = WordCodec;
  using Search = SkipSearch;
  static constexpr Kind kNarrowest = Kind::kAscii;
  static constexpr std::size_t kAsciiHeaderBytes = 40;
  static constexpr std::size_t kHeaderBytes = 56;
  static constexpr bool kReadsWithoutBranch = false;

  static std::uint64_t hash(std::string_view stored) { return hash_bytes(stored); }
};

template <class Spec>
class FixedWidth {
 public:
  static constexpr bool kRelocatable = true;

  static std::optional<FixedWidth> from_utf8(std::string_view text) {
    if (text.empty()) return FixedWidth(Block::empty());
    if (text.size() == 1 && *utf8::bytes_of(text) < 0x80) {
      return FixedWidth(Block::character(*utf8::bytes_of(text)));
    }
    std::optional<Block> block = Spec::Codec::template decode<Block>(text);
    if (!block) return std::nullopt;
    FixedWidth decoded(*std::move(block));
    if (text.size() == 2 && decoded.length() == 1 && decoded.at(0) <= 0xFF) {
      return FixedWidth(Block::character(decoded.at(0)));
    }
    return decoded;
  }

  std::size_t length() const { return block_.length(); }

  char32_t at(std::size_t position) const {
    if constexpr (Spec::kReadsWithoutBranch) {
      // The four bytes that end with the unit; the first few of them may belong to the header.
      std::uint32_t word = 0;
      std::memcpy(&word, stored_bytes().data() + (position + 1) * width() - 4, 4);
      return word >> (32 - 8 * width());
    } else {
      return block_.visit([position](auto units) { return char32_t{units[position]}; });
    }
  }

  template <class Visit>
  void for_each(Visit&& visit) const {
    block_.visit([&visit](auto units) {
      for (const char32_t point : units) visit(point);
    });
  }

  FixedWidth slice(std::size_t begin, std::size_t end) const {
    const std::size_t count = end - begin;
    if (count == length()) return *this;
    if (count <= 1) return FixedWidth(count == 0 ? Block::empty() : Block::character(at(begin)));
    return block_.visit([&](auto units) {
      const auto part = units.subspan(begin, count);
      Block block(count, kind() == Spec::kNarrowest ? kind() : narrowest_kind(part, kind()));
      block.fill(0, part);
      return FixedWidth(std::move(block));
    });
  }

  FixedWidth concat(const FixedWidth& right) const {
    if (length() == 0) return right;
    if (right.length() == 0) return *this;
    Block block(length() + right.length(), std::max(kind(), right.kind()));
    block_.visit([&](auto units) { block.fill(0, units); });
    right.block_.visit([&](auto units) { block.fill(length(), units); });
    return FixedWidth(std::move(block));
  }

  std::size_t find(const FixedWidth& needle, std::size_t from) const {
    if (needle.length() == 0) return from;
    if (needle.kind() > kind() || needle.length() > length() - from) return kNotFound;
    return block_.visit([&]<class Unit>(std::span<Unit> units) {
      const auto search = [&](const Unit* pattern) {
        const std::size_t found =
            Spec::Search::template find<Unit>(units.subspan(from), {pattern, needle.length()});
        return found == kNotFound ? kNotFound : from + found;
      };
      if (needle.width() == sizeof(Unit)) return search(needle.block_.template units<Unit>());
      if (needle.length() == 1) {
        const auto unit = static_cast<Unit>(needle.at(0));
        return search(&unit);
      }
      const Block widened(needle.length(), kind());
      needle.block_.visit([&](auto narrow) { widened.fill(0, narrow); });
      return search(widened.template units<Unit>());
    });
  }

  int compare(const FixedWidth& right) const {
    const std::size_t common = std::min(length(), right.length());
    const int order = block_.visit([&](auto mine) {
      return right.block_.visit(
          [&](auto theirs) { return compare_units(mine.data(), theirs.data(), common); });
    });
    return order != 0 ? order : int{length() > common} - int{right.length() > common};
  }

  void append_utf8(std::string& out) const {
    if (kind() == Kind::kAscii) {
      out.append(stored_bytes());
      return;
    }
    block_.visit([&out](auto units) {
      // Through a buffer, because growing `out` to the worst case would fill it with zeros first.
      constexpr std::size_t kRun = 2048;
      std::array<char, 4 * kRun> buffer;
      for (std::size_t done = 0; done < units.size(); done += kRun) {
        const auto run = units.subspan(done, std::min(kRun, units.size() - done));
        const char* end = Spec::Codec::encode(run, buffer.data());
        out.append(buffer.data(), static_cast<std::size_t>(end - buffer.data()));
      }
    });
  }

  std::uint64_t hash() const {
    const std::uint64_t cached = block_.header()->hash;
    return cached != FixedHeader::kNotHashed ? cached : compute_hash();
  }

  bool operator==(const FixedWidth& other) const {
    return is(other) || (width() == other.width() && stored_bytes() == other.stored_bytes());
  }
  bool is(const FixedWidth& other) const { return block_.header() == other.block_.header(); }
  void prefetch() const { __builtin_prefetch(block_.header()); }
  CountedHeader* counted_header() const { return block_.header(); }

  // Whether this is the one empty string, or a cached character, and not a copy of either.
  bool is_shared() const {
    if (length() > 1 || (length() == 1 && at(0) > 0xFF)) return false;
    return is(FixedWidth(length() == 0 ? Block::empty() : Block::character(at(0))));
  }
  // An equal string that is another object, whatever its length.
  FixedWidth duplicate() const {
    Block block(length(), kind());
    block_.visit([&block](auto units) { block.fill(0, units); });
    return FixedWidth(std::move(block));
  }

  Kind kind() const { return block_.kind(); }
  std::size_t width() const { return block_.width(); }
  std::string_view stored_bytes() const {
    return {block_.template units<char>(), length() * width()};
  }
  std::size_t header_bytes() const { return is_shared() ? 0 : Block::header_bytes(kind()); }
  std::size_t block_bytes() const { return Block::bytes_for(length(), kind()); }
  std::size_t heap_bytes() const { return is_shared() ? 0 : block_bytes(); }

 private:
  using Block = FixedBlock<Spec>;

  explicit FixedWidth(Block block) : block_(std::move(block)) {}

  [[gnu::noinline]] std::uint64_t compute_hash() const {
    return block_.header()->hash =
               std::min(Spec::hash(stored_bytes()), FixedHeader::kNotHashed - 1);
  }

  // Stops as soon as a run proves that the part needs the form of the whole.
  template <class Unit>
  static Kind narrowest_kind(std::span<Unit> units, Kind whole) {
    constexpr std::size_t kRun = 128;
    Unit bits = 0;
    for (std::size_t done = 0; done < units.size() && kind_of(bits) != whole; done += kRun) {
      for (const Unit unit : units.subspan(done, std::min(kRun, units.size() - done))) bits |= unit;
    }
    return kind_of(bits);
  }

  template <class Left, class Right>
  static int compare_units(const Left* left, const Right* right, std::size_t count) {
    if constexpr (sizeof(Left) == 1 && sizeof(Right) == 1) {
      return std::memcmp(left, right, count);
    } else if constexpr (sizeof(Left) == sizeof(wchar_t) && sizeof(Right) == sizeof(wchar_t)) {
      return std::wmemcmp(reinterpret_cast<const wchar_t*>(left),
                          reinterpret_cast<const wchar_t*>(right), count);
    } else {
      std::size_t position = 0;
      if constexpr (sizeof(Left) == sizeof(Right)) {
        // memcmp misorders little-endian units, but it does skip equal runs.
        constexpr std::size_t kRun = 32;
        while (count - position >= kRun &&
               std::memcmp(left + position, right + position, kRun * sizeof(Left)) == 0) {
          position += kRun;
        }
      }
      for (; position < count; ++position) {
        const int difference = static_cast<int>(left[position]) - static_cast<int>(right[position]);
        if (difference != 0) return difference;
      }
      return 0;
    }
  }

  Block block_;
};

using Pep393 = FixedWidth<Pep393Spec>;

}  // namespace strdict
