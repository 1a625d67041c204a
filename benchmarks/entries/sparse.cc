#include "strdict/benchmarks/entries/add_dict.h"
#include "strdict/benchmarks/entries/cpython_tables.h"
#include "strdict/benchmarks/entries/families.h"

namespace strdict {

void add_sparse(Registry& registry) {
  add_dict<Sparse35>(registry,
                     {"sparse-3.5", Role::kModel, "CPython 3.5's rows of hash, key and value"});
  add_dict<Sparse27>(
      registry, {"sparse-2.7", Role::kModel, "CPython 2.7's rows, growing fourfold", kFullOnly});
}

}  // namespace strdict
