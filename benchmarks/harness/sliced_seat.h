// A seat while its group is being timed: how long its slices are, and what each one took.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "strdict/benchmarks/harness/runner.h"
#include "strdict/benchmarks/harness/trial.h"

namespace strdict {

inline constexpr std::size_t kRounds = 5;
// A contestant whose every step is slow gets fewer rounds, never less work in a step.
inline constexpr double kLongestRoundsSeconds = 0.06;

class SlicedSeat {
 public:
  SlicedSeat(Seat& seat, const Prepared& prepared, double longest_slice_seconds)
      : seat_(&seat), prepared_(&prepared), longest_slice_seconds_(longest_slice_seconds) {}

  void build() { cursor_ = std::make_unique<Cursor>(*seat_->entry, *prepared_); }
  void destroy() { cursor_.reset(); }

  // Grows a stretch until it can be scaled to a slice. This also pays the first page faults.
  void calibrate();
  // A warm-up and a timed slice, unless the seat is too slow to have this round.
  void visit(std::size_t round);

  // Whether most slices lie close to their median.
  bool is_steady() const;
  double timed_seconds() const { return timed_seconds_; }

  Seat& seat() const { return *seat_; }
  std::size_t units() const { return units_; }
  const std::vector<double>& slices_ns() const { return real_ns_; }
  double real_ns() const { return typical(real_ns_); }
  double cpu_ns() const { return typical(cpu_ns_); }

 private:
  const Input& input() const { return *prepared_->input; }
  double seconds_for(std::size_t steps);
  void fit_slice(double step_seconds);
  void warm_up();
  void record(Range steps, Elapsed elapsed);
  double typical(const std::vector<double>& slices) const;

  Seat* seat_;
  const Prepared* prepared_;
  double longest_slice_seconds_;
  std::unique_ptr<Cursor> cursor_;

  double step_seconds_ = 0;
  std::size_t slice_steps_ = 1;
  std::size_t rounds_ = kRounds;

  std::size_t units_ = 0;
  double timed_seconds_ = 0;
  std::vector<double> real_ns_;
  std::vector<double> cpu_ns_;
};

double median(std::vector<double> values);

}  // namespace strdict
