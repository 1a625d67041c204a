#include "strdict/impl/peers/tsl.h"

#include "strdict/benchmarks/entries/add_dict.h"
#include "strdict/benchmarks/entries/families.h"

namespace strdict {

void add_tsl(Registry& registry) { add_dict<TslOrderedDict>(registry, kTslOrdered); }

}  // namespace strdict
