#include "strdict/benchmarks/entries/add_string.h"
#include "strdict/benchmarks/entries/families.h"
#include "strdict/impl/string/utf8_copy.h"
#include "strdict/impl/string/utf8_crumbs.h"
#include "strdict/impl/string/utf8_pypy.h"
#include "strdict/impl/string/utf8_scan.h"

namespace strdict {

void add_utf8(Registry& registry) {
  add_string<Utf8Scan>(registry, {"utf8-scan", Role::kModel, "UTF-8 with no index: a read scans"});
  add_string<Utf8Pypy>(registry,
                       {"utf8-pypy", Role::kModel, "UTF-8 with PyPy's lazy offset table"});
  add_string<Utf8Crumbs>(registry, {"utf8-crumbs", Role::kModel,
                                    "UTF-8 with a Swift-style crumb every 64 code points"});
  add_string<Utf8Copy>(registry,
                       {"utf8-copy", Role::kModel,
                        "UTF-8 that keeps a fixed-width copy from the first read", kFullOnly});
}

}  // namespace strdict
