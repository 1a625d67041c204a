// One vector pass over UTF-8 that validates it, copies it and hands each chunk's masks to a sink,
// which may count code points or build an index. It reads and writes nothing outside the text.
//
// Validation has two halves. The masks say where continuation bytes must be, which catches short
// and stray sequences. Three nibble tables catch the first two bytes of an overlong form, a
// surrogate or a value past U+10FFFF, in the manner of Keiser and Lemire.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "strdict/impl/base/bit_extract.h"
#include "strdict/impl/base/byte_vectors.h"
#include "strdict/impl/base/utf8.h"

namespace strdict::utf8 {

// One bit a byte, for up to 64 bytes.
struct ChunkMasks {
  std::uint64_t starts = 0;  // The first byte of every code point,
  std::uint64_t two_up = 0;  // and of those with at least two bytes,
  std::uint64_t three_up = 0;
  std::uint64_t four = 0;
};

enum class Pass { kTrust, kCheck, kCheckAndCopy };

struct PointCounter {
  void add(const ChunkMasks& chunk) { points += bits::count(chunk.starts); }

  std::size_t points = 0;
};

namespace internal {

// Non-zero where a byte and the next cannot begin a code point, though they have the right shape.
HWY_INLINE simd::Vector forbidden_pairs(simd::Vector first, simd::Vector second) {
  namespace hn = simd::hn;
  // One bit for each first byte that limits the second, and one each for two runs never allowed.
  constexpr std::uint8_t kC0C1 = 1, kE0 = 2, kED = 4, kF0 = 8, kF4 = 16, kF5Up = 32;
  constexpr std::uint8_t kAny = kC0C1 | kF5Up;
  // clang-format off
  static constexpr std::array<std::uint8_t, 16> kFirstHigh = {
      0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, kC0C1, 0, kE0 | kED, kF0 | kF4 | kF5Up};
  static constexpr std::array<std::uint8_t, 16> kFirstLow = {
      kC0C1 | kE0 | kF0, kC0C1, 0, 0, kF4, kF5Up, kF5Up, kF5Up,
      kF5Up, kF5Up, kF5Up, kF5Up, kF5Up, kED | kF5Up, kF5Up, kF5Up};
  static constexpr std::array<std::uint8_t, 16> kSecondHigh = {
      0, 0, 0, 0, 0, 0, 0, 0,
      kAny | kE0 | kF0, kAny | kE0 | kF4, kAny | kED | kF4, kAny | kED | kF4, 0, 0, 0, 0};
  // clang-format on
  const simd::Vector by_first =
      hn::And(simd::look_up(kFirstHigh, hn::ShiftRight<4>(first)),
              simd::look_up(kFirstLow, hn::And(first, hn::Set(simd::Bytes(), 0x0F))));
  return hn::And(by_first, simd::look_up(kSecondHigh, hn::ShiftRight<4>(second)));
}

}  // namespace internal

// Whether `text` is valid; always true for `kTrust`. Only `kCheckAndCopy` uses `copy`. The sink
// sees every chunk, valid or not, and its `starts` are exactly the bytes outside 0x80 to 0xBF.
// A caller who knows that no byte is 0xE0 or more may set `kTwoBytesAtMost`, which halves the work.
template <Pass kPass, bool kTwoBytesAtMost = false, class Sink>
HWY_INLINE bool run_pass(std::string_view text, std::uint8_t* copy, Sink& sink) {
  namespace hn = simd::hn;
  simd::Vector forbidden = hn::Zero(simd::Bytes());
  std::uint64_t misplaced = 0;
  std::uint64_t owed = 0;  // Continuation bytes that the next chunk must start with.

  const auto take_chunk = [&](auto load_at, std::uint64_t present) __attribute__((always_inline)) {
    ChunkMasks chunk;
    std::uint64_t continuations = 0;
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < simd::kChunk; lane += simd::kLanes) {
      if ((present >> lane) == 0) break;
      const simd::Vector bytes = load_at(lane);
      continuations |= simd::signed_below(bytes, 0xC0) << lane;
      chunk.two_up |= simd::at_least(bytes, 0xC0) << lane;
      if constexpr (kTwoBytesAtMost) {
        // Of all bytes, only 0xC0 and 0xC1 end up below 2.
        const simd::Vector distance = hn::Xor(bytes, hn::Set(simd::Bytes(), 0xC0));
        forbidden = hn::Or(forbidden, hn::SaturatedSub(hn::Set(simd::Bytes(), 2), distance));
      } else {
        chunk.three_up |= simd::at_least(bytes, 0xE0) << lane;
        chunk.four |= simd::at_least(bytes, 0xF0) << lane;
        forbidden = hn::Or(forbidden, internal::forbidden_pairs(bytes, load_at(lane + 1)));
      }
    }
    misplaced |= continuations ^ (owed | chunk.two_up << 1 | chunk.three_up << 2 | chunk.four << 3);
    owed = chunk.two_up >> 63 | chunk.three_up >> 62 | chunk.four >> 61;
    chunk.starts = ~continuations & present;
    sink.add(chunk);
  };

  const std::uint8_t* from = bytes_of(text);
  std::size_t left = text.size();
  // Strictly more than a chunk, because each byte is loaded with its successor.
  for (; left > simd::kChunk; left -= simd::kChunk, from += simd::kChunk) {
    take_chunk([from](std::size_t lane) { return simd::load(from + lane); }, ~std::uint64_t{0});
    if constexpr (kPass == Pass::kCheckAndCopy) {
      for (std::size_t lane = 0; lane < simd::kChunk; lane += simd::kLanes, copy += simd::kLanes) {
        hn::StoreU(simd::load(from + lane), simd::Bytes(), copy);
      }
    }
  }
  take_chunk([from, left](std::size_t lane) { return simd::load_first(from + lane, left - lane); },
             bits::lowest(left));
  if constexpr (kPass == Pass::kCheckAndCopy) simd::copy_short(from, left, copy);

  const bool none_forbidden = simd::at_least(forbidden, 1) == 0;
  return kPass == Pass::kTrust || ((misplaced | owed) == 0 && none_forbidden);
}

}  // namespace strdict::utf8
