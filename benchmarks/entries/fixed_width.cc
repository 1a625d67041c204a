#include "strdict/impl/string/fixed_width.h"

#include "strdict/benchmarks/entries/add_string.h"
#include "strdict/benchmarks/entries/families.h"
#include "strdict/impl/string/ucs4.h"

namespace strdict {

void add_fixed_width(Registry& registry) {
  add_string<Pep393>(
      registry, {"pep393", Role::kModel, "CPython's: 1, 2 or 4 bytes by the widest code point"});
  add_string<Ucs4>(registry, {"ucs4", Role::kModel, "always 4 bytes a code point"});
}

}  // namespace strdict
