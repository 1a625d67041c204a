// The 8-byte key of a symbol: the text itself if that fits, and otherwise a position.
//
//   0 to 7 bytes   | text, padded with zeros | 0xF8 + size |
//   8 bytes        | text                                  |   unless it ends in 0xF7 or above,
//   other texts    | position in the pages   | 0xF7        |   which no UTF-8 does
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "strdict/impl/base/bit_extract.h"
#include "strdict/impl/base/byte_vectors.h"
#include "strdict/impl/base/hash.h"
#include "strdict/impl/intern/symbols_text.h"

namespace strdict {

class SymbolKey {
 public:
  static constexpr bool kComparesByHandle = true;

  SymbolKey() = default;  // The empty text.

  std::uint64_t hash() const { return hash_integer(bits_); }
  bool operator==(const SymbolKey&) const = default;

 private:
  friend class Symbols;

  static constexpr std::size_t kWord = 8;
  static constexpr std::size_t kBlock = simd::kChunk;  // A bit for each text in a word.
  static constexpr std::uint64_t kStored = std::uint64_t{0xF7} << 56;
  static constexpr std::array<std::uint64_t, kWord + 1> kSizeMarks = [] {
    std::array<std::uint64_t, kWord + 1> marks{};
    for (std::uint64_t size = 0; size < kWord; ++size) marks[size] = (0xF8 + size) << 56;
    return marks;
  }();

  explicit SymbolKey(std::uint64_t bits) : bits_(bits) {}

  // `word` holds a text of up to 8 bytes.
  static bool fits(std::uint64_t word) { return word < kStored; }
  static SymbolKey holding(std::uint64_t word, std::size_t size) {
    return SymbolKey(word | kSizeMarks[size]);
  }
  static SymbolKey at(std::uint32_t position) { return SymbolKey(kStored | position); }

  bool is_position() const { return bits_ >> 56 == kStored >> 56; }
  std::uint32_t position() const { return static_cast<std::uint32_t>(bits_); }
  std::string_view held_text() const {
    return {reinterpret_cast<const char*>(&bits_), fits(bits_) ? kWord : (bits_ >> 56) % kWord};
  }

  // Makes the keys of the texts that fit, and gives a bit for each of the others. Vectors sort the
  // texts by size, so that no branch has to.
  static std::uint64_t hold_short(std::span<const std::string_view, kBlock> texts,
                                  std::span<SymbolKey, kBlock> keys) {
    std::array<std::uint8_t, kBlock> sizes;
    for (std::size_t i = 0; i < kBlock; ++i) {
      sizes[i] = static_cast<std::uint8_t>(std::min<std::int64_t>(std::ssize(texts[i]), INT8_MAX));
    }
    const std::uint64_t tiny = simd::signed_below_in_chunk(sizes.data(), 4);
    std::uint64_t others = ~simd::signed_below_in_chunk(sizes.data(), kWord + 1);
    bits::for_each(tiny, [&](std::size_t i) {
      keys[i] = holding(read_under_four(texts[i].data(), texts[i].size()), texts[i].size());
    });
    bits::for_each(~others & ~tiny, [&](std::size_t i) {
      const std::uint64_t word = read_four_to_eight(texts[i].data(), texts[i].size());
      if (fits(word)) [[likely]] {
        keys[i] = holding(word, texts[i].size());
      } else {
        others |= std::uint64_t{1} << i;
      }
    });
    return others;
  }

  std::uint64_t bits_ = kSizeMarks[0];
};

}  // namespace strdict
