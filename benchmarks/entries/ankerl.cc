#include "strdict/impl/peers/ankerl.h"

#include "strdict/benchmarks/entries/add_dict.h"
#include "strdict/benchmarks/entries/families.h"

namespace strdict {

void add_ankerl(Registry& registry) { add_dict<AnkerlDenseDict>(registry, kAnkerlDense); }

}  // namespace strdict
