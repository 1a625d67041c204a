// What a case asks for, and what the harness knows about the input made for it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "strdict/benchmarks/harness/pass.h"

namespace strdict {

struct Corpus;

// Thrown by an input or a workload that cannot run a case; the message is recorded as the reason.
struct Skip : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct InputRequest {
  std::string data;                // A generator's name, unless `corpus` is set.
  const Corpus* corpus = nullptr;  // Real data.
  bool users_data = false;         // A user's corpus is used whole; a built-in one is sampled.
  std::size_t size = 0;            // 0: the corpus's own sizes.
  std::uint64_t seed = 1;
  std::size_t stream_scale = 1;  // Lengthens every stream, to test that none is memorised.
  bool thorough = false;         // Untimed: checksums read every result in full.

  // The fewest operations before a stream repeats. A branch predictor learns shorter ones.
  std::size_t stream() const { return stream_scale << 17; }
};

// Shared by all contestants of a case. Each workload derives the input that it needs.
struct Input {
  virtual ~Input() = default;

  // A step is the least that a pass can do, and stands for `units` code points, look-ups or such.
  void add_step(std::size_t units) {
    unit_ends_.push_back(units + (unit_ends_.empty() ? 0 : unit_ends_.back()));
    ++steps_;
  }
  void set_equal_steps(std::size_t steps, std::size_t units_each = 1) {
    unit_ends_.clear();
    steps_ = steps;
    units_each_ = units_each;
  }

  std::size_t steps() const { return steps_; }
  std::size_t units_before(std::size_t step) const {
    return unit_ends_.empty() || step == 0 ? step * units_each_ : unit_ends_[step - 1];
  }

  std::size_t size = 0;     // As reported; for strings of their own sizes, the mean.
  std::size_t items = 0;    // What the subject holds: code points, entries, strings or records.
  std::size_t payload = 0;  // The least bytes that those need.
  bool thorough = false;

  // The subject pays now and then for a rebuild, so no stretch of its work may be discarded.
  bool amortised = false;
  bool traces_insertions = false;

 private:
  std::size_t steps_ = 0;
  std::size_t units_each_ = 1;
  std::vector<std::size_t> unit_ends_;
};

}  // namespace strdict
