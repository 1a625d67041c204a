// Byte vectors for Highway's static target, with loads and stores that stop at a buffer's end.
// Kernels work on chunks of 64 bytes, so that one bit a byte fills a word at any vector width.
#pragma once

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

namespace strdict::simd {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(HWY_TARGET != HWY_SCALAR, "Needs 128-bit vectors: try -march=x86-64-v2 or later");
static_assert(std::endian::native == std::endian::little);

inline constexpr std::size_t kChunk = 64;
inline constexpr std::size_t kLanes = HWY_HAVE_SCALABLE ? 16 : HWY_MIN(HWY_MAX_BYTES, kChunk);
// Only AVX-512 is this wide, and its masked loads and stores never touch the bytes left out.
inline constexpr bool kHasByteMasks = kLanes == kChunk;
// Elsewhere Highway imitates a round of AES, slowly.
#if defined(__AES__) && HWY_TARGET <= HWY_SSE4
inline constexpr bool kHasAes = true;
#else
inline constexpr bool kHasAes = false;
#endif

using Bytes = hn::CappedTag<std::uint8_t, kLanes>;
using Vector = hn::Vec<Bytes>;

template <class T>
T read(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
void write(void* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

HWY_INLINE Vector load(const std::uint8_t* from) { return hn::LoadU(Bytes(), from); }

// Reads at most `count` bytes; the other lanes are zero.
HWY_INLINE Vector load_first(const std::uint8_t* from, std::size_t count) {
  if constexpr (kHasByteMasks) {
    return hn::MaskedLoad(hn::FirstN(Bytes(), std::min(count, kLanes)), Bytes(), from);
  } else {
    if (count >= kLanes) return load(from);
    std::array<std::uint8_t, kLanes> padded{};
    std::copy_n(from, count, padded.data());
    return load(padded.data());
  }
}

// Needs count <= 2 * kChunk. With byte masks, sizes up to a chunk take no branch.
HWY_INLINE void copy_short(const std::uint8_t* from, std::size_t count, std::uint8_t* to) {
  if constexpr (kHasByteMasks) {
    const auto copy_first = [&](std::size_t start) {
      const auto mask = hn::FirstN(Bytes(), count - start);
      hn::BlendedStore(hn::MaskedLoad(mask, Bytes(), from + start), mask, Bytes(), to + start);
    };
    if (count > 2 * kChunk) std::unreachable();
    copy_first(0);
    if (count > kChunk) copy_first(kChunk);
  } else {
    std::copy_n(from, count, to);
  }
}

// Gives the end of the copy. From 2 KiB glibc's memcpy uses `rep movsb`, which on Zen 3 is ten
// times slower at some alignments.
HWY_INLINE std::uint8_t* copy_long(std::string_view text, std::uint8_t* to) {
  const auto* from = reinterpret_cast<const std::uint8_t*>(text.data());
  if (text.size() < 2048) return std::copy_n(from, text.size(), to);
  const auto copy_at = [&](std::size_t at) { hn::StoreU(load(from + at), Bytes(), to + at); };
  copy_at(0);
  const std::size_t last = text.size() - kLanes;
  const std::size_t aligned = kLanes - reinterpret_cast<std::uintptr_t>(to) % kLanes;
  for (std::size_t at = aligned; at < last; at += kLanes) {
    copy_at(at);
    asm("" : "+r"(at));  // Or the compiler turns the loop back into memcpy.
  }
  copy_at(last);
  return to + text.size();
}

template <class Tag>
HWY_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  // Reading back more bytes than were stored would stall.
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes.data(), (hn::MaxLanes(Tag()) + 7) / 8);
  return bits;
}

// A bit for each byte that is less than `limit`, both taken as signed. So 0 finds the bytes from
// 0x80 up, and 0xC0 finds those from 0x80 to 0xBF.
template <class V>
HWY_INLINE std::uint64_t signed_below(V bytes, std::uint8_t limit) {
  const hn::RebindToSigned<hn::DFromV<V>> tag;
  return bits_of(tag, hn::Lt(hn::BitCast(tag, bytes), hn::Set(tag, static_cast<int8_t>(limit))));
}

HWY_INLINE std::uint64_t signed_below_in_chunk(const std::uint8_t* from, std::uint8_t limit) {
  std::uint64_t below = 0;
#pragma GCC unroll 4
  for (std::size_t lane = 0; lane < kChunk; lane += kLanes) {
    below |= signed_below(load(from + lane), limit) << lane;
  }
  return below;
}

// A bit for each byte from `least` up. Needs least > 0.
HWY_INLINE std::uint64_t at_least(Vector bytes, std::uint8_t least) {
  return bits_of(Bytes(), hn::Gt(bytes, hn::Set(Bytes(), static_cast<std::uint8_t>(least - 1))));
}

template <class V>
HWY_INLINE V look_up(const std::array<std::uint8_t, 16>& table, V nibbles) {
  return hn::TableLookupBytes(hn::LoadDup128(hn::DFromV<V>(), table.data()), nibbles);
}

}  // namespace strdict::simd
