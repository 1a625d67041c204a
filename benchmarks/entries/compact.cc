#include "strdict/benchmarks/entries/add_dict.h"
#include "strdict/benchmarks/entries/cpython_tables.h"
#include "strdict/benchmarks/entries/families.h"
#include "strdict/impl/dict/shared_keys.h"

namespace strdict {

void add_compact(Registry& registry) {
  add_dict<Compact36>(
      registry, {"compact-3.6", Role::kModel, "CPython 3.6's small indices over dense entries"});
  add_dict<Compact314>(
      registry, {"compact-3.14", Role::kModel, "CPython 3.14's, with no stored hash for strings"});
  add_dict<SharedKeysDict>(
      registry, {"shared-keys", Role::kModel, "instances of a class share one key table (PEP 412)",
                 kFullOnly});
}

}  // namespace strdict
