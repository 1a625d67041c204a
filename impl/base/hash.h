// The one hash for text and the one for integers that all timed designs share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace strdict {

// The two halves of the 128-bit product, xored.
inline std::uint64_t folded_multiply(std::uint64_t left, std::uint64_t right) {
  const auto product = static_cast<unsigned __int128>(left) * right;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

// One fold leaves multiples of a power of two clustered in some bits; the second spreads them.
inline std::uint64_t hash_integer(std::uint64_t value) {
  constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  return folded_multiply(folded_multiply(value, kGoldenRatio), kGoldenRatio);
}

inline std::uint64_t hash_bytes(const void* bytes, std::size_t count) {
  return XXH3_64bits(bytes, count);
}

inline std::uint64_t hash_bytes(std::string_view bytes) {
  return hash_bytes(bytes.data(), bytes.size());
}

}  // namespace strdict
