#include "strdict/benchmarks/harness/heap/heap.h"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <stdexcept>
#include <utility>

namespace strdict {
namespace {

HeapLedger unopened;
HeapLedger* ledger = &unopened;

template <class Function>
Function symbol(void* library, const char* name) {
  return reinterpret_cast<Function>(dlsym(library, name));
}

// A chunk is a multiple of 16 bytes, at least 32, and 8 of them hold its size. Asking
// malloc_usable_size instead would make the answer depend on earlier calls.
std::size_t rounded_by_glibc(std::size_t bytes) {
  return std::max<std::size_t>(32, (bytes + 8 + 15) / 16 * 16) - 8;
}

auto rounded_by_mimalloc() {
  // Loaded locally, it takes nothing over.
  void* library = dlopen("libstrdict_mimalloc.so", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw std::runtime_error(dlerror());
  return symbol<std::size_t (*)(std::size_t)>(library, "mi_good_size");
}

}  // namespace

std::string allocator_in_use() {
  if (const auto owns = symbol<bool (*)(const void*)>(RTLD_DEFAULT, "mi_is_in_heap_region")) {
    const std::unique_ptr<void, void (*)(void*)> from_malloc(std::calloc(1, 1), std::free);
    const auto from_new = std::make_unique<int>();
    if (owns(from_malloc.get()) && owns(from_new.get())) return "mimalloc";
    if (owns(from_malloc.get()) || owns(from_new.get())) return "other";
  }
  return dlsym(RTLD_DEFAULT, "malloc") == dlsym(dlopen("libc.so.6", RTLD_NOW), "malloc") ? "system"
                                                                                         : "other";
}

std::size_t huge_page_bytes() {
  std::ifstream rollup("/proc/self/smaps_rollup");
  std::size_t kibibytes = 0;
  for (std::string word; rollup >> word;) {
    if (word == "AnonHugePages:") rollup >> kibibytes;
  }
  return kibibytes * 1024;
}

const HeapLedger& open_ledger(std::string_view allocator) {
  const auto reset = symbol<ResetLedger>(RTLD_DEFAULT, kResetLedgerSymbol);
  if (reset == nullptr) throw std::runtime_error("libstrdict_counting.so is not preloaded");
  const auto rounded = allocator == "mimalloc" ? rounded_by_mimalloc() : rounded_by_glibc;
  ledger = reset();
  ledger->rounded = rounded;
  return *ledger;
}

CountedScope::CountedScope() : was_counting_(std::exchange(ledger->counting, true)) {}
CountedScope::~CountedScope() { ledger->counting = was_counting_; }

}  // namespace strdict
