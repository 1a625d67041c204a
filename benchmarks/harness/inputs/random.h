// SplitMix64. The standard distributions differ between libraries; these draws never do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace strdict {

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) { state_ = next(); }

  // Gives no value twice in 2^64 draws.
  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  std::uint32_t below(std::size_t bound) {
    return static_cast<std::uint32_t>(static_cast<unsigned __int128>(next()) * bound >> 64);
  }
  std::uint32_t between(std::size_t least, std::size_t most) {
    return static_cast<std::uint32_t>(least) + below(most - least + 1);
  }
  bool percent(std::size_t chance) { return below(100) < chance; }

  template <class Items>
  const auto& pick(const Items& items) {
    return items[below(std::size(items))];
  }

  // Leaves a uniform sample, in random order, in the first `count` places.
  template <class Items>
  void draw_to_front(Items& items, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) std::swap(items[i], items[i + below(items.size() - i)]);
  }

  template <class Items>
  void shuffle(Items& items) {
    draw_to_front(items, items.size());
  }

 private:
  std::uint64_t state_;
};

}  // namespace strdict
