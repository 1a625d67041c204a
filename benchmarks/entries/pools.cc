#include "strdict/benchmarks/entries/add_interner.h"
#include "strdict/benchmarks/entries/cpython_tables.h"
#include "strdict/benchmarks/entries/families.h"
#include "strdict/impl/intern/off.h"
#include "strdict/impl/intern/table.h"
#include "strdict/impl/string/fixed_width.h"

namespace strdict {

void add_pools(Registry& registry) {
  add_interner<NoInterning<Pep393>>(
      registry, {"intern-off", Role::kModel, "no interning: every token becomes a new string"});
  add_interner<InternPool<Pep393, Compact314>>(
      registry, {"intern-cpython", Role::kModel,
                 "CPython's pool: a dict that a string leaves with its last user"});
}

}  // namespace strdict
