#pragma once

#include "strdict/benchmarks/conformance/dict_conformance.h"
#include "strdict/benchmarks/workloads/dict_suite.h"

namespace strdict {

// Gives `Table` every dict workload, the conformance suite and the memory audit.
template <template <class> class Table>
  requires Dict<Table<IntKey>> && Dict<Table<TextKey>>
void add_dict(Registry& registry, const Label& label) {
  using I = Table<IntKey>;
  using T = Table<TextKey>;
  const Trait traits[] = {{"keeps_order", T::kKeepsOrder}, {"constant_erase", T::kConstantErase}};
  registry.add("dict", label, dict_workloads::kKernels<I, T>, traits, conformance::check_dict<I, T>,
               Hooks::of<T>());
}

}  // namespace strdict
