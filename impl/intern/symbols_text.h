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

// The `count` bytes at `from`, at most 8, as the low bytes of a word.
inline std::uint64_t read_short_portably(const char* from, std::size_t count) {
  if (count >= 4) {
    const std::uint64_t last = simd::read<std::uint32_t>(from + count - 4);
    return simd::read<std::uint32_t>(from) | last << 8 * (count - 4);
  }
  if (count == 0) return 0;
  const auto placed = [from](std::size_t at) {
    return std::uint64_t{static_cast<std::uint8_t>(from[at])} << 8 * at;
  };
  return placed(0) | placed(count / 2) | placed(count - 1);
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

// A medium text as four words, which overlap as much as they must.
class FourWords {
 public:
  HWY_INLINE explicit FourWords(std::string_view text)
      : inner_(std::min<std::size_t>(text.size() - 8, 8)),
        last_(text.size() - 8),
        words_(read(text.data())) {}

  HWY_INLINE std::uint64_t hash(const std::array<std::uint64_t, 4>& seeds) const {
    const std::uint64_t front = folded_multiply(words_[0] ^ seeds[0], words_[1] ^ seeds[1]);
    const std::uint64_t back = folded_multiply(words_[2] ^ seeds[2], words_[3] ^ seeds[3]);
    return folded_multiply(front + last_, back);
  }

  // `other` has as many bytes.
  HWY_INLINE bool equals(const char* other) const {
    const auto theirs = read(other);
    return ((words_[0] ^ theirs[0]) | (words_[1] ^ theirs[1]) | (words_[2] ^ theirs[2]) |
            (words_[3] ^ theirs[3])) == 0;
  }

  HWY_INLINE void write(char* to) const {
    simd::write(to, words_[0]);
    simd::write(to + inner_, words_[1]);
    simd::write(to + last_ - inner_, words_[2]);
    simd::write(to + last_, words_[3]);
  }

 private:
  HWY_INLINE std::array<std::uint64_t, 4> read(const char* from) const {
    return {simd::read<std::uint64_t>(from), simd::read<std::uint64_t>(from + inner_),
            simd::read<std::uint64_t>(from + last_ - inner_),
            simd::read<std::uint64_t>(from + last_)};
  }

  std::size_t inner_;
  std::size_t last_;
  std::array<std::uint64_t, 4> words_;
};

// A medium text as one vector, padded with zeros. It takes far fewer instructions, so more
// look-ups overlap their cache misses. A template, since only some targets can compile it.
template <class Tag>
class MaskedVector {
 public:
  HWY_INLINE explicit MaskedVector(std::string_view text)
      : mask_(simd::hn::FirstN(Tag(), text.size())), bytes_(read(text.data())) {}

  // Texts that differ only in trailing zeros collide, which is 25 at most.
  HWY_INLINE std::uint64_t hash(const std::array<std::uint64_t, 4>& seeds) const {
    namespace hn = simd::hn;
    const hn::Half<Tag> half;
    const auto* seed_bytes = reinterpret_cast<const std::uint8_t*>(seeds.data());
    const auto first = hn::LoadU(half, seed_bytes);
    const auto second = hn::LoadU(half, seed_bytes + 16);
    auto state = hn::AESRound(hn::Xor(hn::LowerHalf(half, bytes_), first), second);
    state = hn::AESRound(state, hn::UpperHalf(half, bytes_));
    // After two more rounds, bytes five apart would still reach the low word through one byte.
    state = hn::AESRound(hn::AESRound(hn::AESRound(state, first), second), first);
    return hn::GetLane(hn::BitCast(hn::Repartition<std::uint64_t, hn::Half<Tag>>(), state));
  }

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

  HWY_INLINE std::uint64_t operator()(const MediumText& text) const { return text.hash(seeds_); }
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
