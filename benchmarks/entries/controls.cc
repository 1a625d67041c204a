// Each suite's baseline once more. New type names make the compiler emit the code again at other
// addresses, so the controls show what code placement and noise alone can do to a ratio.
#include "strdict/benchmarks/entries/add_dict.h"
#include "strdict/benchmarks/entries/add_interner.h"
#include "strdict/benchmarks/entries/add_stack.h"
#include "strdict/benchmarks/entries/add_string.h"
#include "strdict/benchmarks/entries/families.h"
#include "strdict/impl/dict/sparse.h"
#include "strdict/impl/intern/off.h"
#include "strdict/impl/string/fixed_width.h"

namespace strdict {

// Not in an unnamed namespace: internal linkage would change what gets inlined.

struct ControlSpec : Pep393Spec {};
struct ControlVersion : Python35 {};

using ControlString = FixedWidth<ControlSpec>;
template <class K>
using ControlDict = SparseDict<K, ControlVersion>;

void add_controls(Registry& registry) {
  const Label label{"control", Role::kControl,
                    "a copy of the baseline, which should read the same"};
  add_string<ControlString>(registry, label);
  add_dict<ControlDict>(registry, label);
  add_interner<NoInterning<ControlString>>(registry, label);
  add_stack<ControlString, ControlDict, NoInterning<ControlString>>(registry, label);
}

}  // namespace strdict
