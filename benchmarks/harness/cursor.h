// Walks a contestant through a case's steps, and has the reference vouch for what it answered.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "strdict/benchmarks/harness/registry.h"

namespace strdict {

// Steps are counted on across laps: step `n` of the walk is step `n % steps` of the case.
struct Stretch {
  Range steps;
  Checksum checksum;
};

class Cursor {
 public:
  Cursor(const Entry& entry, const Prepared& prepared);

  // Runs the next `steps` steps. Allocates nothing of its own, so it can be timed.
  Stretch advance(std::size_t steps);
  std::size_t units(Range steps) const;

  Contestant& contestant() { return *contestant_; }

 private:
  const Input& input_;
  std::unique_ptr<Contestant> contestant_;
  std::size_t position_ = 0;
};

// The reference's checksums for some stretches, from at most one lap.
class Expectation {
 public:
  Expectation(const Entry& reference, const Prepared& prepared, std::span<const Stretch> stretches);

  // Describes the first wrong checksum. `stretches` must be among those given to the constructor.
  std::optional<std::string> disagreement(std::span<const Stretch> stretches) const;

 private:
  Checksum before(std::size_t step) const;

  std::size_t lap_steps_;
  std::vector<std::size_t> cuts_;
  std::vector<Checksum> sums_;  // Of all steps before each cut.
};

}  // namespace strdict
