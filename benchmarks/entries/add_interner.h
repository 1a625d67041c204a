#pragma once

#include "strdict/benchmarks/conformance/intern_conformance.h"
#include "strdict/benchmarks/workloads/intern_suite.h"
#include "strdict/impl/dict/compact.h"

namespace strdict {

// Gives `I` every intern workload, the conformance suite and the memory audit. Every interner's
// keys are tried in the same table.
template <Interner I>
void add_interner(Registry& registry, const Label& label) {
  const Trait traits[] = {{"canonical", I::kCanonical}, {"reclaims", I::kReclaims}};
  registry.add("intern", label,
               intern_workloads::kKernels<I, CompactDict<typename I::Key, Python36>>, traits,
               conformance::check_interner<I>, Hooks::of<I>());
}

}  // namespace strdict
