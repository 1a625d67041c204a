#include "strdict/benchmarks/entries/builtin.h"

#include "strdict/benchmarks/entries/families.h"
#include "strdict/benchmarks/workloads/suites.h"

namespace strdict {
namespace {

void add_optional_peers(Registry& registry) {
#ifdef STRDICT_HAVE_SIMDUTF
  add_simdutf(registry);
#else
  registry.add_absent("string", kPep393Simd);
#endif
#ifdef STRDICT_HAVE_ICU
  add_icu(registry);
#else
  registry.add_absent("string", kUtf16);
  registry.add_absent("program", kUtf16Stack);
#endif
#ifdef STRDICT_HAVE_ABSL_LINKED
  add_abseil_linked(registry);
#else
  registry.add_absent("dict", kAbslLinked);
#endif
#ifdef STRDICT_HAVE_BOOST
  add_boost(registry);
#else
  registry.add_absent("dict", kBoostFlat);
  registry.add_absent("intern", kInternBoost);
#endif
#ifdef STRDICT_HAVE_ANKERL
  add_ankerl(registry);
#else
  registry.add_absent("dict", kAnkerlDense);
#endif
#ifdef STRDICT_HAVE_TSL
  add_tsl(registry);
#else
  registry.add_absent("dict", kTslOrdered);
#endif
#ifdef STRDICT_HAVE_LIBPYTHON
  add_libpython(registry);
#else
  registry.add_absent("string", kLibpython);
  registry.add_absent("dict", kLibpython);
  registry.add_absent("intern", kLibpython);
#endif
}

}  // namespace

void add_builtin(Registry& registry) {
  add_suites(registry);
  // Each suite's first entry is its default baseline.
  add_fixed_width(registry);
  add_sparse(registry);
  add_pools(registry);
  add_fixed_width_stacks(registry);

  add_utf8(registry);
  add_compact(registry);
  add_own_strings(registry);
  add_utf8_stacks(registry);
  add_own_tables(registry);
  add_standard(registry);
  add_abseil(registry);
  add_optional_peers(registry);
  add_controls(registry);
}

}  // namespace strdict
