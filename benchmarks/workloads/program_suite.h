#pragma once

#include "strdict/benchmarks/harness/registry.h"
#include "strdict/benchmarks/workloads/program_workloads.h"

namespace strdict::program_workloads {

template <class Stack>
inline constexpr Kernel kKernels[] = {
    {"records", make_contestant<LoadAndUse<Records<Stack>>>},
    {"attributes", make_contestant<Attributes<Stack>>},
    {"word-count", make_contestant<LoadAndUse<WordCounts<Stack>>>},
    {"load-code", make_contestant<LoadAndUse<Code<Stack>>>},
};

}  // namespace strdict::program_workloads
