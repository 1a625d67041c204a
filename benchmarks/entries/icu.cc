#include "strdict/impl/peers/icu.h"

#include "strdict/benchmarks/entries/add_stack.h"
#include "strdict/benchmarks/entries/add_string.h"
#include "strdict/benchmarks/entries/cpython_tables.h"
#include "strdict/benchmarks/entries/families.h"
#include "strdict/impl/intern/off.h"

namespace strdict {

void add_icu(Registry& registry) {
  add_string<Utf16String>(registry, kUtf16);
  add_stack<Utf16String, Sparse35, NoInterning<Utf16String>>(registry, kUtf16Stack);
}

}  // namespace strdict
