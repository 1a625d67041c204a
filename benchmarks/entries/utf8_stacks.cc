#include "strdict/benchmarks/entries/families.h"
#include "strdict/benchmarks/entries/square.h"
#include "strdict/impl/string/utf8_planes.h"

namespace strdict {

void add_utf8_stacks(Registry& registry) {
  add_square<Utf8Planes>(registry, "utf8-planes", Role::kContender);
}

}  // namespace strdict
