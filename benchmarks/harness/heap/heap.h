// Which heap this process really has, and counting on it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "strdict/benchmarks/harness/heap/ledger.h"

namespace strdict {

// "mimalloc", "system" or "other", judged from blocks that malloc and new hand out. A preload
// library that fails to load only prints a warning, so the environment proves nothing.
std::string allocator_in_use();

std::size_t huge_page_bytes();

// Empties the ledger, to round as `allocator` does. Throws without the counting preload library.
const HeapLedger& open_ledger(std::string_view allocator);

// Blocks allocated while one exists are the subject's. It does nothing until a ledger is open.
class CountedScope {
 public:
  CountedScope();
  ~CountedScope();
  CountedScope(const CountedScope&) = delete;
  CountedScope& operator=(const CountedScope&) = delete;

 private:
  bool was_counting_;
};

template <class Make>
auto counted(Make make) {
  const CountedScope scope;
  return make();
}

}  // namespace strdict
