#include "strdict/impl/peers/abseil.h"

#include "strdict/benchmarks/entries/add_dict.h"
#include "strdict/benchmarks/entries/add_interner.h"
#include "strdict/benchmarks/entries/families.h"
#include "strdict/impl/peers/abseil_interner.h"

namespace strdict {

void add_abseil(Registry& registry) {
  add_dict<AbslFlatDict>(registry, {"absl-flat", Role::kPeer, "Abseil's SwissTable"});
  add_interner<AbslInterner>(registry,
                             {"intern-absl", Role::kPeer, "Abseil's flat set over an arena"});
}

}  // namespace strdict
