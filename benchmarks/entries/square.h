// One face of the 2 x 2 x 2: a string type under both tables, with interning off and on.
#pragma once

#include <string>

#include "strdict/benchmarks/entries/add_stack.h"
#include "strdict/benchmarks/entries/cpython_tables.h"
#include "strdict/impl/intern/off.h"
#include "strdict/impl/intern/table.h"

namespace strdict {

// As in CPython, the pool is a dict of the stack's own kind.
template <String S, template <class> class Table>
void add_off_and_on(Registry& registry, const std::string& stem, Role role) {
  add_stack<S, Table, NoInterning<S>>(registry,
                                      {stem + "+intern-off", role, "keys are plain strings"});
  add_stack<S, Table, InternPool<S, Table>>(
      registry, {stem + "+intern-cpython", role, "keys are interned in CPython's pool"});
}

template <String S>
void add_square(Registry& registry, const std::string& string_name, Role role) {
  add_off_and_on<S, Sparse35>(registry, string_name + "+sparse-3.5", role);
  add_off_and_on<S, Compact36>(registry, string_name + "+compact-3.6", role);
}

}  // namespace strdict
