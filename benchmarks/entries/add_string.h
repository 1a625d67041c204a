#pragma once

#include "strdict/benchmarks/conformance/string_conformance.h"
#include "strdict/benchmarks/workloads/string_suite.h"

namespace strdict {

// Gives `S` every string workload, the conformance suite and the memory audit.
template <String S>
void add_string(Registry& registry, const Label& label) {
  registry.add("string", label, string_workloads::kKernels<S>, {}, conformance::check_string<S>,
               Hooks::of<S>());
}

}  // namespace strdict
