#include "strdict/benchmarks/entries/add_dict.h"
#include "strdict/benchmarks/entries/families.h"
#include "strdict/impl/peers/std_unordered.h"

namespace strdict {

void add_standard(Registry& registry) {
  add_dict<StdUnorderedDict>(
      registry, {"std-unordered", Role::kPeer, "std::unordered_map: chained nodes", kFullOnly});
}

}  // namespace strdict
