// One process's share of a case: paired, interleaved slices. benchmarks/method.md gives the
// reasons.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "strdict/benchmarks/harness/trial.h"

namespace strdict {

struct Schedule {
  std::uint64_t seed;
  double slice_seconds;    // The most; a short lap needs less.
  std::size_t group_size;  // The baseline included.
};

// One seat's time in one group, in nanoseconds per unit.
struct Timing {
  const Seat* seat;
  std::size_t group;
  std::size_t units;
  double real_ns;
  double cpu_ns;
  std::vector<double> slices_ns;
};

// A seat that was skipped, threw or answered wrongly has no timing.
std::vector<Timing> time_trial(Trial& trial, const Schedule& schedule);

// The longest that one insertion takes while the entry builds a subject, one clock read included.
double slowest_insertion_ns(const Entry& entry, const Prepared& prepared);

}  // namespace strdict
