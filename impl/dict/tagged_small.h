// All the index that a dict of up to 16 entries has: a byte of hash for each, and 0 for none.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "strdict/impl/base/lane_bits.h"

namespace strdict {

// Always written whole: a vector load that follows a one-byte store has to wait for it.
class SmallTags {
 public:
  static constexpr std::uint32_t kCount = 16;

  bool has(std::size_t position) const { return tags_[position] != 0; }

  // A bit for each position.
  HWY_INLINE std::uint32_t matching(std::uint64_t hash) const { return equal_to(tag_of(hash)); }
  HWY_INLINE std::uint32_t live() const { return equal_to(simd::hn::Zero(Tags())) ^ 0xFFFF; }

  HWY_INLINE void add(std::uint64_t hash, std::size_t position) {
    store(simd::hn::Or(load(), simd::hn::And(only(position), tag_of(hash))));
  }
  HWY_INLINE void remove(std::size_t position) { store(simd::hn::AndNot(only(position), load())); }

 private:
  using Tags = simd::hn::FixedTag<std::uint8_t, kCount>;
  using Vector = simd::hn::Vec<Tags>;

  HWY_INLINE static Vector tag_of(std::uint64_t hash) {
    return simd::hn::Max(simd::hn::Set(Tags(), static_cast<std::uint8_t>(hash)),
                         simd::hn::Set(Tags(), 1));
  }
  HWY_INLINE static Vector only(std::size_t position) {
    alignas(2 * kCount) static constexpr auto kWindow = [] {
      std::array<std::uint8_t, 2 * kCount> window{};
      window[kCount] = 0xFF;
      return window;
    }();
    return simd::hn::LoadU(Tags(), kWindow.data() + kCount - position);
  }
  HWY_INLINE std::uint32_t equal_to(Vector tag) const {
    return simd::lane_bits(Tags(), simd::hn::Eq(load(), tag));
  }
  HWY_INLINE Vector load() const { return simd::hn::LoadU(Tags(), tags_.data()); }
  HWY_INLINE void store(Vector tags) { simd::hn::StoreU(tags, Tags(), tags_.data()); }

  std::array<std::uint8_t, kCount> tags_;
};

}  // namespace strdict
