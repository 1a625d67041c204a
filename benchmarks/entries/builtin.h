// All that a measuring program's `main` needs, apart from an add_*.h for each type of its own.
#pragma once

#include "strdict/benchmarks/harness/run.h"

namespace strdict {

// Adds the four suites and every implementation that ships with strdict.
void add_builtin(Registry& registry);

}  // namespace strdict
