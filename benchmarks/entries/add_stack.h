#pragma once

#include "strdict/benchmarks/workloads/program_suite.h"

namespace strdict {

// Gives a stack every program workload. Name it STRING+DICT+INTERNER.
template <String S, template <class> class Table, Interner I>
  requires Dict<Table<typename I::Key>>
void add_stack(Registry& registry, const Label& label) {
  using D = Table<typename I::Key>;
  const Trait traits[] = {
      {"keeps_order", D::kKeepsOrder}, {"canonical", I::kCanonical}, {"reclaims", I::kReclaims}};
  registry.add("program", label, program_workloads::kKernels<program_workloads::Stack<S, D, I>>,
               traits);
}

}  // namespace strdict
