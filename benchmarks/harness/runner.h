// The only user of Google Benchmark.
#pragma once

#include <functional>

#include "strdict/benchmarks/harness/registry.h"

namespace strdict {

struct Elapsed {
  double real_seconds;
  double cpu_seconds;
};

// Runs both once, and times the second. Passes on what either throws.
Elapsed time_slice(const std::function<void()>& warm_up, const std::function<void()>& timed);

// Acts as an ordinary Google Benchmark program over every case with generated data, and returns
// the exit status.
int run_by_hand(const Registry& registry, int argc, char** argv);

}  // namespace strdict
