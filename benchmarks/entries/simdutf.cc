#include "strdict/impl/peers/simdutf.h"

#include "strdict/benchmarks/entries/add_string.h"
#include "strdict/benchmarks/entries/families.h"

namespace strdict {

void add_simdutf(Registry& registry) { add_string<Pep393Simd>(registry, kPep393Simd); }

}  // namespace strdict
