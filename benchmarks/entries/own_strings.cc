#include "strdict/benchmarks/entries/add_string.h"
#include "strdict/benchmarks/entries/families.h"
#include "strdict/impl/string/blocked.h"
#include "strdict/impl/string/utf8_planes.h"

namespace strdict {

void add_own_strings(Registry& registry) {
  add_string<Utf8Planes>(registry, {"utf8-planes", Role::kContender,
                                    "UTF-8 with bit planes of each code point's length"});
  add_string<BlockedString>(registry,
                            {"blocked", Role::kContender, "fixed width, chosen block by block"});
}

}  // namespace strdict
