// The exact models of each CPython release: the timed templates, given its hashes and sizes.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "strdict/impl/base/python_hash.h"
#include "strdict/impl/dict/compact.h"
#include "strdict/impl/dict/sparse.h"
#include "strdict/impl/intern/code_rules.h"
#include "strdict/impl/string/exact.h"

namespace strdict::inspect {

template <class Spec, class IntType, template <class, class> class Table, class TableVersion,
          const python::CodeRules& kRules>
struct Release {
  using Str = FixedWidth<Spec>;
  using Int = IntType;
  using Version = TableVersion;
  template <class K>
  using Dict = Table<K, Version>;
  static constexpr const python::CodeRules& kCodeRules = kRules;
};

// Calls `action` with the release of that name.
template <class Action>
auto with_release(std::string_view name, Action&& action) {
  using namespace python;
  if (name == "2.7") return action(Release<Str27Spec, Int2, SparseDict, Python27, kCodeRules27>{});
  if (name == "3.5") return action(Release<Str35Spec, Int3, SparseDict, Python35, kCodeRules35>{});
  if (name == "3.6") return action(Release<Str35Spec, Int3, CompactDict, Python36, kCodeRules36>{});
  if (name == "3.14") {
    return action(Release<Str314Spec, Int3, CompactDict, Python314, kCodeRules314>{});
  }
  throw std::invalid_argument("no model of Python " + std::string(name));
}

}  // namespace strdict::inspect
