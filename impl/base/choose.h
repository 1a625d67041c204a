// A choice that never becomes a branch, for conditions that cannot be predicted.
#pragma once

#include <cstdint>

namespace strdict {

// `left < right ? if_less : otherwise`. GCC turns that expression into a branch even when told that
// it goes both ways, and masks take twice the instructions.
template <class T>
  requires(sizeof(T) == sizeof(std::uint64_t))
[[gnu::always_inline]] inline T choose_if_less(std::int32_t left, std::int32_t right, T if_less,
                                               T otherwise) {
#ifdef __x86_64__
  asm("cmp {%2, %1|%1, %2}; cmovl {%3, %0|%0, %3}"
      : "+r"(otherwise)
      : "r"(left), "ri"(right), "r"(if_less)
      : "cc");
  return otherwise;
#else
  return left < right ? if_less : otherwise;
#endif
}

}  // namespace strdict
