#include "strdict/impl/peers/abseil_linked.h"

#include "strdict/benchmarks/entries/add_dict.h"
#include "strdict/benchmarks/entries/families.h"

namespace strdict {

void add_abseil_linked(Registry& registry) { add_dict<AbslLinkedDict>(registry, kAbslLinked); }

}  // namespace strdict
