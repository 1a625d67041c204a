// CPython's own hash functions, for the exact models. Timed designs use hash.h instead.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace strdict::python {

struct HashSecret {
  std::uint64_t k0 = 0;
  std::uint64_t k1 = 0;

  // What PYTHONHASHSEED makes of a number: zero turns randomisation off.
  static constexpr HashSecret from_seed(std::uint32_t seed) {
    if (seed == 0) return {};
    std::array<std::uint64_t, 2> words{};
    for (std::size_t byte = 0; byte < 16; ++byte) {
      seed = 214013 * seed + 2531011;
      words[byte / 8] |= std::uint64_t{seed >> 16 & 0xFF} << (8 * (byte % 8));
    }
    return {words[0], words[1]};
  }
};

// One per process, as in CPython. Strings cache their hashes, so set it before the first is taken.
inline HashSecret hash_secret;

// -1 signals an error in the C API, so no object hashes to it.
constexpr std::uint64_t avoid_minus_one(std::uint64_t hash) {
  return std::min(hash, ~std::uint64_t{1});
}

// The string hash of 2.7.
constexpr std::uint64_t multiplicative_hash(std::string_view bytes, HashSecret secret) {
  if (bytes.empty()) return 0;
  std::uint64_t hash = secret.k0 ^ std::uint64_t{static_cast<std::uint8_t>(bytes[0])} << 7;
  for (const char byte : bytes) hash = (1000003 * hash) ^ static_cast<std::uint8_t>(byte);
  return avoid_minus_one(hash ^ bytes.size() ^ secret.k1);
}

// The string hash of 3.x: SipHash-2-4 up to 3.10, then SipHash-1-3.
template <int kRoundsPerWord, int kFinalRounds>
std::uint64_t sip_hash(std::string_view bytes, HashSecret secret) {
  if (bytes.empty()) return 0;
  std::array<std::uint64_t, 4> v = {secret.k0 ^ 0x736f6d6570736575, secret.k1 ^ 0x646f72616e646f6d,
                                    secret.k0 ^ 0x6c7967656e657261, secret.k1 ^ 0x7465646279746573};
  const auto mix = [&v](int into, int from, int rotation) {
    v[into] += v[from];
    v[from] = std::rotl(v[from], rotation) ^ v[into];
  };
  const auto run = [&](int rounds) {
    for (int round = 0; round < rounds; ++round) {
      mix(0, 1, 13);
      mix(2, 3, 16);
      v[0] = std::rotl(v[0], 32);
      mix(2, 1, 17);
      mix(0, 3, 21);
      v[2] = std::rotl(v[2], 32);
    }
  };
  // The last word holds what is left over, under the length's low byte.
  for (std::size_t offset = 0; offset <= bytes.size(); offset += 8) {
    const std::size_t count = std::min<std::size_t>(8, bytes.size() - offset);
    std::uint64_t word = count < 8 ? std::uint64_t{bytes.size()} << 56 : 0;
    std::memcpy(&word, bytes.data() + offset, count);
    v[3] ^= word;
    run(kRoundsPerWord);
    v[0] ^= word;
  }
  v[2] ^= 0xFF;
  run(kFinalRounds);
  return avoid_minus_one(v[0] ^ v[1] ^ v[2] ^ v[3]);
}

// A 2.7 int hashes to itself.
struct Int2 {
  static constexpr bool kComparesByHandle = true;
  std::int64_t value;

  std::uint64_t hash() const { return avoid_minus_one(static_cast<std::uint64_t>(value)); }
  bool operator==(const Int2&) const = default;
};

// A 3.x int hashes to its magnitude modulo a prime, with its own sign.
struct Int3 {
  static constexpr bool kComparesByHandle = true;
  std::int64_t value;

  std::uint64_t hash() const {
    constexpr std::int64_t kPrime = (std::int64_t{1} << 61) - 1;
    return avoid_minus_one(static_cast<std::uint64_t>(value % kPrime));
  }
  bool operator==(const Int3&) const = default;
};

}  // namespace strdict::python
