// The body of a measuring program's `main`.
#pragma once

#include "strdict/benchmarks/harness/registry.h"

namespace strdict {

// Serves the `strdict` command, or acts as any Google Benchmark program. Returns the exit status.
int run(const Registry& registry, int argc, char** argv);

}  // namespace strdict
