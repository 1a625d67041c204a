// Reads, hashes and compares short texts with no branch on their length, and never outside them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "strdict/impl/base/byte_vectors.h"
#include "strdict/impl/base/hash.h"

namespace strdict {

// These four give the `count` bytes at `from`, at most 8, as the low bytes of a word.
HWY_INLINE std::uint64_t read_under_four(const char* from, std::size_t count) {
  if (count == 0) return 0;
  const auto placed = [from](std::size_t at) {
    return std::uint64_t{static_cast<std::uint8_t>(from[at])} << 8 * at;
  };
  return placed(0) | placed(count / 2) | placed(count - 1);
}

HWY_INLINE std::uint64_t read_four_to_eight(const char* from, std::size_t count) {
  const std::uint64_t last = simd::read<std::uint32_t>(from + count - 4);
  return simd::read<std::uint32_t>(from) | last << 8 * (count - 4);
}

// On real identifiers the branch costs less than doing both reads.
HWY_INLINE std::uint64_t read_short_portably(const char* from, std::size_t count) {
  return count >= 4 ? read_four_to_eight(from, count) : read_under_four(from, count);
}

HWY_INLINE std::uint64_t read_short(const char* from, std::size_t count) {
  if constexpr (simd::kHasByteMasks) {
    namespace hn = simd::hn;
    const hn::FixedTag<std::uint8_t, 16> bytes;
    const auto loaded = hn::MaskedLoad(hn::FirstN(bytes, count), bytes,
                                       reinterpret_cast<const std::uint8_t*>(from));
    return hn::GetLane(hn::BitCast(hn::FixedTag<std::uint64_t, 2>(), loaded));
  } else {
    return read_short_portably(from, count);
  }
}

inline bool is_medium(std::size_t size) { return size >= 8 && size <= 32; }

using HalfText = simd::hn::FixedTag<std::uint8_t, 16>;

// A medium text as four words in two vectors. The words overlap as much as they must. In integer
// registers they would crowd out the caller's, and fewer look-ups would overlap their cache misses.
class FourWords {
  using Half = simd::hn::Vec<HalfText>;

 public:
  FourWords() = default;
  HWY_INLINE explicit FourWords(std::string_view text)
      : last_(text.size() - 8),
        inner_(std::min<std::size_t>(last_, 8)),
        front_(read_front(text.data())),
        back_(read_back(text.data())) {}

  HWY_INLINE Half front() const { return front_; }
  HWY_INLINE Half back() const { return back_; }

  // `other` has as many bytes.
  HWY_INLINE bool equals(const char* other) const {
    namespace hn = simd::hn;
    return hn::AllTrue(HalfText(),
                       hn::And(hn::Eq(front_, read_front(other)), hn::Eq(back_, read_back(other))));
  }

  HWY_INLINE void write(char* to) const {
    write(front_, to, to + inner_);
    write(back_, to + last_ - inner_, to + last_);
  }

 private:
  HWY_INLINE Half read_front(const char* text) const { return read(text, text + inner_); }
  HWY_INLINE Half read_back(const char* text) const {
    return read(text + (last_ - inner_), text + last_);
  }

  HWY_INLINE static Half read(const char* low, const char* high) {
    namespace hn = simd::hn;
    const hn::Half<HalfText> word;
    const auto load = [word](const char* from) {
      return hn::LoadU(word, reinterpret_cast<const std::uint8_t*>(from));
    };
    return hn::Combine(HalfText(), load(high), load(low));
  }
  HWY_INLINE static void write(Half words, char* low, char* high) {
    namespace hn = simd::hn;
    const hn::Half<HalfText> word;
    hn::StoreU(hn::LowerHalf(word, words), word, reinterpret_cast<std::uint8_t*>(low));
    hn::StoreU(hn::UpperHalf(word, words), word, reinterpret_cast<std::uint8_t*>(high));
  }

  std::size_t last_;
  std::size_t inner_;
  Half front_;
  Half back_;
};

// A medium text as one vector, padded with zeros. A template, since only some targets can compile
// it.
template <class Tag>
class MaskedVector {
 public:
  MaskedVector() = default;
  HWY_INLINE explicit MaskedVector(std::string_view text)
      : mask_(simd::hn::FirstN(Tag(), text.size())), bytes_(read(text.data())) {}

  HWY_INLINE auto front() const { return simd::hn::LowerHalf(simd::hn::Half<Tag>(), bytes_); }
  HWY_INLINE auto back() const { return simd::hn::UpperHalf(simd::hn::Half<Tag>(), bytes_); }

  // `other` has as many bytes.
  HWY_INLINE bool equals(const char* other) const {
    return simd::hn::AllFalse(Tag(), simd::hn::Ne(bytes_, read(other)));
  }

  HWY_INLINE void write(char* to) const {
    simd::hn::BlendedStore(bytes_, mask_, Tag(), reinterpret_cast<std::uint8_t*>(to));
  }

 private:
  HWY_INLINE simd::hn::Vec<Tag> read(const char* from) const {
    return simd::hn::MaskedLoad(mask_, Tag(), reinterpret_cast<const std::uint8_t*>(from));
  }

  simd::hn::Mask<Tag> mask_;
  simd::hn::Vec<Tag> bytes_;
};

using MediumText =
    std::conditional_t<simd::kHasByteMasks, MaskedVector<simd::hn::CappedTag<std::uint8_t, 32>>,
                       FourWords>;

// Seeded against texts chosen to collide, but not cryptographic.
class TextHasher {
 public:
  explicit TextHasher(std::uint64_t seed) {
    for (std::uint64_t& word : seeds_) word = seed = hash_bytes(&seed, sizeof(seed));
  }

  // The size is left out. Texts of different sizes can give the same halves, but at most 25 do.
  HWY_INLINE std::uint64_t operator()(const MediumText& text) const {
    namespace hn = simd::hn;
    const auto* seed_bytes = reinterpret_cast<const std::uint8_t*>(seeds_.data());
    const auto first = hn::LoadU(HalfText(), seed_bytes);
    const auto second = hn::LoadU(HalfText(), seed_bytes + 16);
    const auto as_words = [](auto half) {
      return hn::BitCast(hn::Repartition<std::uint64_t, HalfText>(), half);
    };
    if constexpr (simd::kHasAes) {
      auto state = hn::AESRound(hn::AESRound(hn::Xor(text.front(), first), second), text.back());
      // After two more rounds, bytes five apart would still reach the low word through one byte.
      state = hn::AESRound(hn::AESRound(hn::AESRound(state, first), second), first);
      return hn::GetLane(as_words(state));
    } else {
      const auto fold = [&](auto half) {
        return folded_multiply(hn::GetLane(as_words(half)), hn::ExtractLane(as_words(half), 1));
      };
      return folded_multiply(fold(hn::Xor(text.front(), first)),
                             fold(hn::Xor(text.back(), second)));
    }
  }
  HWY_INLINE std::uint64_t operator()(std::string_view text) const {
    if (is_medium(text.size())) [[likely]]
      return (*this)(MediumText(text));
    return hash_any(text);
  }

 private:
  [[gnu::noinline]] std::uint64_t hash_any(std::string_view text) const {
    return XXH3_64bits_withSeed(text.data(), text.size(), seeds_[0]);
  }

  std::array<std::uint64_t, 4> seeds_;
};

}  // namespace strdict
