#include "strdict/benchmarks/entries/families.h"
#include "strdict/benchmarks/entries/square.h"
#include "strdict/impl/dict/shared_keys.h"
#include "strdict/impl/string/fixed_width.h"

namespace strdict {

void add_fixed_width_stacks(Registry& registry) {
  add_square<Pep393>(registry, "pep393", Role::kModel);
  using Pool = InternPool<Pep393, Compact314>;
  add_stack<Pep393, Compact314, Pool>(registry, {"pep393+compact-3.14+intern-cpython", Role::kModel,
                                                 "today's CPython, with plain dicts"});
  add_stack<Pep393, SharedKeysDict, Pool>(
      registry, {"pep393+shared-keys+intern-cpython", Role::kModel,
                 "today's CPython, with a class for each repeated key set", kFullOnly});
}

}  // namespace strdict
