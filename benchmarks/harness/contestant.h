// One workload on one implementation, behind virtual calls: templates stop here.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "strdict/benchmarks/harness/input.h"
#include "strdict/benchmarks/harness/pass.h"

namespace strdict {

// Shares of the subject's bytes, where its design tells them.
struct Parts {
  std::optional<std::size_t> header;
  std::optional<std::size_t> index;

  template <class T>
  void add(const T& object) {
    header = header.value_or(0) + sizeof(T);
    if constexpr (requires { object.header_bytes(); }) *header += object.header_bytes();
    if constexpr (requires { object.index_bytes(); }) {
      index = index.value_or(0) + object.index_bytes();
    }
  }
};

class Stopwatch {
 public:
  virtual ~Stopwatch() = default;
  virtual void lap() = 0;
};

class Contestant {
 public:
  virtual ~Contestant() = default;

  // Called with consecutive ranges from step 0, starting again after the last step.
  //
  // Every timed loop is `gnu::flatten`: it inlines all of a design but what the design marks
  // `noinline`. Left to its heuristics, GCC inlines one table's `get` and not the next one's, whose
  // result then travels through memory and takes several times as long.
  virtual Checksum pass(Range range) = 0;

  // For the audit. A workload whose pass makes and drops its subject now makes it and keeps it.
  virtual void hold() {}
  virtual Parts parts() const { return {}; }

  // Builds one subject, marking a lap before the first insertion and after each.
  virtual void trace_insertions(Stopwatch& /*stopwatch*/) {}
};

using ContestantFactory = std::unique_ptr<Contestant> (*)(const Input&);

template <class Workload>
std::unique_ptr<Contestant> make_contestant(const Input& input) {
  return std::make_unique<Workload>(dynamic_cast<const typename Workload::In&>(input));
}

}  // namespace strdict
