#include "strdict/benchmarks/entries/add_dict.h"
#include "strdict/benchmarks/entries/add_interner.h"
#include "strdict/benchmarks/entries/add_stack.h"
#include "strdict/benchmarks/entries/families.h"
#include "strdict/impl/dict/tagged.h"
#include "strdict/impl/intern/symbols.h"
#include "strdict/impl/string/utf8_planes.h"

namespace strdict {

void add_own_tables(Registry& registry) {
  add_dict<TaggedDict>(registry,
                       {"tagged", Role::kContender, "dense entries under an index of hash tags"});
  add_interner<Symbols>(
      registry, {"symbols", Role::kContender, "short texts in the handle, the rest in an arena"});
  add_stack<Utf8Planes, TaggedDict, Symbols>(
      registry, {"utf8-planes+tagged+symbols", Role::kContender, "our three designs together"});
}

}  // namespace strdict
