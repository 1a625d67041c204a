// For tests: makes a chosen allocation fail, under sanitizers too. Include it after every outside
// header and before the design's own, whose calls of std::malloc and its kin it redirects.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <functional>
#include <new>

namespace strdict::failing_heap {

// How many allocations succeed before one fails; negative for all.
inline int successes_left = -1;

inline bool refuses() { return successes_left >= 0 && successes_left-- == 0; }

inline void* allocate(std::size_t bytes) { return refuses() ? nullptr : std::malloc(bytes); }
inline void* reallocate(void* block, std::size_t bytes) {
  return refuses() ? nullptr : std::realloc(block, bytes);
}
inline void* allocate_aligned(std::size_t alignment, std::size_t bytes) {
  return refuses() ? nullptr : std::aligned_alloc(alignment, bytes);
}

// Repeats `action` with its first allocation failing, then its second, and so on until it returns.
// Calls `check` after each failure, and returns their count.
template <class Action, class Check>
int fail_each_allocation(Action action, Check check) {
  for (int failures = 0;; ++failures) {
    successes_left = failures;
    try {
      action();
      successes_left = -1;
      return failures;
    } catch (const std::bad_alloc&) {
      successes_left = -1;
      check();
    }
  }
}

}  // namespace strdict::failing_heap

#define malloc(...) invoke(::strdict::failing_heap::allocate, __VA_ARGS__)
#define realloc(...) invoke(::strdict::failing_heap::reallocate, __VA_ARGS__)
#define aligned_alloc(...) invoke(::strdict::failing_heap::allocate_aligned, __VA_ARGS__)
