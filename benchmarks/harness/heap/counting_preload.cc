// Preloaded for the audit: glibc's malloc family, with requested sizes kept in a side table.
// Hooking malloc rather than operator new also sees ICU's and CPython's blocks.
#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <functional>
#include <new>
#include <unordered_map>
#include <utility>

#include "strdict/benchmarks/harness/heap/ledger.h"

// NOLINTBEGIN(bugprone-reserved-identifier): glibc's own entry points.
extern "C" {
void* __libc_malloc(std::size_t bytes);
void* __libc_calloc(std::size_t count, std::size_t bytes);
void* __libc_realloc(void* block, std::size_t bytes);
void* __libc_memalign(std::size_t alignment, std::size_t bytes);
void __libc_free(void* block);
}
// NOLINTEND(bugprone-reserved-identifier)

namespace {

template <class T>
struct UncountedAllocator {
  using value_type = T;

  UncountedAllocator() = default;
  template <class U>
  explicit UncountedAllocator(const UncountedAllocator<U>& /*other*/) {}

  // NOLINTNEXTLINE(bugprone-sizeof-expression): the bucket array holds pointers.
  T* allocate(std::size_t count) { return static_cast<T*>(__libc_malloc(count * sizeof(T))); }
  void deallocate(T* block, std::size_t /*count*/) { __libc_free(static_cast<void*>(block)); }
  bool operator==(const UncountedAllocator&) const = default;
};

using Sizes = std::unordered_map<void*, std::size_t, std::hash<void*>, std::equal_to<>,
                                 UncountedAllocator<std::pair<void* const, std::size_t>>>;

// Never destroyed: blocks are still freed after static destructors have run.
Sizes* sizes = nullptr;
strdict::HeapLedger ledger;

void* enter(void* block, std::size_t bytes) {
  if (block == nullptr || !ledger.counting) return block;
  sizes->emplace(block, bytes);
  ledger.live += bytes;
  ledger.usable += ledger.rounded(bytes);
  ledger.peak = std::max(ledger.peak, ledger.live);
  ++ledger.allocations;
  return block;
}

void strike(void* block) {
  if (sizes == nullptr || sizes->empty()) return;
  if (const auto entered = sizes->extract(block)) {
    ledger.live -= entered.mapped();
    ledger.usable -= ledger.rounded(entered.mapped());
  }
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

strdict::HeapLedger* strdict_reset_heap_ledger() {
  if (sizes == nullptr) sizes = new (__libc_malloc(sizeof(Sizes))) Sizes;
  sizes->clear();
  ledger = {};
  return &ledger;
}

void* malloc(std::size_t bytes) noexcept { return enter(__libc_malloc(bytes), bytes); }

void* calloc(std::size_t count, std::size_t bytes) noexcept {
  return enter(__libc_calloc(count, bytes), count * bytes);
}

void* realloc(void* block, std::size_t bytes) noexcept {
  void* moved = __libc_realloc(block, bytes);
  if (moved != nullptr || bytes == 0) strike(block);
  return enter(moved, bytes);
}

void* memalign(std::size_t alignment, std::size_t bytes) noexcept {
  return enter(__libc_memalign(alignment, bytes), bytes);
}

void* aligned_alloc(std::size_t alignment, std::size_t bytes) noexcept {
  return memalign(alignment, bytes);
}

int posix_memalign(void** out, std::size_t alignment, std::size_t bytes) noexcept {
  void* block = memalign(alignment, bytes);
  if (block == nullptr) return ENOMEM;
  *out = block;
  return 0;
}

void free(void* block) noexcept {
  strike(block);
  __libc_free(block);
}
}
#pragma GCC visibility pop
