#include "strdict/benchmarks/entries/add_dict.h"
#include "strdict/benchmarks/entries/add_interner.h"
#include "strdict/benchmarks/entries/add_string.h"
#include "strdict/benchmarks/entries/families.h"
#include "strdict/impl/peers/libpython_dict.h"
#include "strdict/impl/peers/libpython_string.h"

namespace strdict {

void add_libpython(Registry& registry) {
  add_string<PythonString>(registry, kLibpython);
  add_dict<PythonDict>(registry, kLibpython);
  add_interner<PythonInterner>(registry, kLibpython);
}

}  // namespace strdict
