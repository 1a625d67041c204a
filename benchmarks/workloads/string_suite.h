#pragma once

#include "strdict/benchmarks/harness/registry.h"
#include "strdict/benchmarks/workloads/string_workloads.h"

namespace strdict::string_workloads {

template <String S>
inline constexpr Kernel kKernels[] = {
    {"decode", make_contestant<Steps<S, Decode>>},
    {"encode", make_contestant<Steps<S, Encode>>},
    {"index-first", make_contestant<Steps<S, IndexFirst>>},
    {"index-random", make_contestant<Steps<S, IndexRandom>>},
    {"index-chase", make_contestant<Steps<S, IndexChase>>},
    {"index-runs", make_contestant<Steps<S, IndexRuns>>},
    {"iterate", make_contestant<Steps<S, Iterate>>},
    {"slice", make_contestant<Steps<S, Slice>>},
    {"concat", make_contestant<Steps<S, Concat>>},
    {"find", make_contestant<Steps<S, Find>>},
    {"find-slice", make_contestant<Steps<S, FindSlice>>},
    {"compare", make_contestant<Steps<S, Compare>>},
    {"hash", make_contestant<Steps<S, Hash>>},
};

}  // namespace strdict::string_workloads
