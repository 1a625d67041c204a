// The untimed look at a case: are the answers right, and how many bytes does each subject hold?
#pragma once

#include <string_view>
#include <vector>

#include "strdict/benchmarks/harness/heap/ledger.h"
#include "strdict/benchmarks/harness/trial.h"

namespace strdict {

struct Footprint {
  HeapLedger heap;
  Parts parts;
  std::size_t resident = 0;  // The bytes that stay alive from one timed slice to the next.
};

// Runs each seat for about `seconds`, or one lap if that is sooner, and verifies its answers.
void check_answers(Trial& trial, double seconds);

// One for each seat. Needs the counting preload library.
std::vector<Footprint> count_bytes(Trial& trial, std::string_view allocator);

}  // namespace strdict
