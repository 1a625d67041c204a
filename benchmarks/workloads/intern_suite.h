#pragma once

#include "strdict/benchmarks/harness/registry.h"
#include "strdict/benchmarks/workloads/intern_workloads.h"

namespace strdict::intern_workloads {

// `Table` is keyed by the interner's handles.
template <Interner I, Dict Table>
inline constexpr Kernel kKernels[] = {
    {"new", make_contestant<InternNew<I, false>>}, {"batch", make_contestant<InternNew<I, true>>},
    {"seen", make_contestant<InternSeen<I>>},      {"equal", make_contestant<Equal<I>>},
    {"lookup", make_contestant<Lookup<I, Table>>}, {"release", make_contestant<Release<I>>},
    {"sweep", make_contestant<Sweep<I, Table>>},
};

}  // namespace strdict::intern_workloads
