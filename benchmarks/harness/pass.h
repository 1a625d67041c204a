// The vocabulary of a timed pass.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace strdict {

// Adds up over ranges, so that the reference can vouch for any slice from one lap.
using Checksum = std::uint64_t;

// Some of a case's steps: [begin, end).
struct Range {
  std::size_t begin;
  std::size_t end;

  std::size_t size() const { return end - begin; }

  template <class T>
  std::span<const T> of(const std::vector<T>& steps) const {
    return {steps.data() + begin, size()};
  }
};

// Makes the compiler produce `value` by itself in a register. Without it a sum over an array turns
// into vector code, which no interpreter's loop body allows.
inline std::uint64_t opaque(std::uint64_t value) {
  asm volatile("" : "+r"(value));
  return value;
}

// Loads a handle, as any use of it would.
template <class T>
void consume(const T& handle) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, static_cast<const void*>(&handle), std::min(sizeof(T), sizeof bits));
  opaque(bits);
}

// Stops the compiler from leaving out the making of `object`.
template <class T>
void escape(const T& object) {
  asm volatile("" : : "r"(&object) : "memory");
}

}  // namespace strdict
