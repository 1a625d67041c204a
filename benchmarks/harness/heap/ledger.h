// What the counting preload library shows to the measuring program.
#pragma once

#include <cstddef>

namespace strdict {

struct HeapLedger {
  bool counting = false;                          // Whether new blocks are entered.
  std::size_t (*rounded)(std::size_t) = nullptr;  // The chosen allocator's size for a request.
  std::size_t live = 0;    // Requested bytes of entered blocks not yet freed.
  std::size_t usable = 0;  // The same blocks, rounded.
  std::size_t peak = 0;    // The most that `live` has been.
  std::size_t allocations = 0;
};

// Forgets every block and returns the emptied ledger.
inline constexpr const char* kResetLedgerSymbol = "strdict_reset_heap_ledger";
using ResetLedger = HeapLedger* (*)();

}  // namespace strdict
