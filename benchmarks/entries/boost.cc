#include "strdict/impl/peers/boost.h"

#include "strdict/benchmarks/entries/add_dict.h"
#include "strdict/benchmarks/entries/add_interner.h"
#include "strdict/benchmarks/entries/families.h"
#include "strdict/impl/peers/boost_interner.h"

namespace strdict {

void add_boost(Registry& registry) {
  add_dict<BoostFlatDict>(registry, kBoostFlat);
  add_interner<BoostInterner>(registry, kInternBoost);
}

}  // namespace strdict
