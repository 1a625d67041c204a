#include "strdict/benchmarks/harness/sliced_seat.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <numeric>

namespace strdict {
namespace {

constexpr double kShortestSliceSeconds = 0.0005;
constexpr double kCertainlySlowSeconds = kLongestRoundsSeconds / kRounds;
constexpr double kSteadySpread = 0.02;
// A warm-up ends when a stretch no longer takes under this share of the last one's time.
constexpr double kStillWarming = 0.85;
constexpr std::size_t kMostWarmUpStretches = 8;

}  // namespace

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

void SlicedSeat::calibrate() {
  std::size_t steps = 1;
  double seconds = 0;
  for (;; steps *= 4) {
    seconds = seconds_for(steps);
    if (seconds < longest_slice_seconds_ / 8) continue;
    // One page fault or interrupt must not pass for slow code and leave the slices tiny.
    if (steps == 1 && seconds > kCertainlySlowSeconds) break;
    seconds = std::min(seconds, seconds_for(steps));
    if (seconds >= longest_slice_seconds_ / 8) break;
  }
  fit_slice(seconds / static_cast<double>(steps));
  rounds_ = std::clamp<std::size_t>(std::lround(kLongestRoundsSeconds / step_seconds_), 1, kRounds);
  // With so few laps, a rebuild in the first would otherwise be lost to the figure.
  if (input().amortised && step_seconds_ > kCertainlySlowSeconds) {
    record(seat_->answers.back().steps, {seconds, seconds});
  }
}

void SlicedSeat::visit(std::size_t round) {
  if (rounds_ < kRounds && round >= rounds_) return;
  Stretch timed{};
  const Elapsed elapsed =
      time_slice([this] { warm_up(); }, [&] { timed = cursor_->advance(slice_steps_); });
  seat_->answers.push_back(timed);
  record(timed.steps, elapsed);
}

bool SlicedSeat::is_steady() const {
  if (real_ns_.empty()) return true;
  const double middle = median(real_ns_);
  std::vector<double> strays = real_ns_;
  for (double& each : strays) each = std::abs(each / middle - 1);
  return median(strays) < kSteadySpread;
}

double SlicedSeat::seconds_for(std::size_t steps) {
  const auto start = std::chrono::steady_clock::now();
  const Stretch stretch = cursor_->advance(steps);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  seat_->answers.push_back(stretch);
  return elapsed.count();
}

void SlicedSeat::fit_slice(double step_seconds) {
  step_seconds_ = step_seconds;
  // Two laps bring back into the cache all that can stay there.
  const double two_laps = 2 * step_seconds * static_cast<double>(input().steps());
  double seconds = std::min(std::max(two_laps, kShortestSliceSeconds), longest_slice_seconds_);
  if (input().amortised) seconds *= 2;
  slice_steps_ = std::max(1L, std::lround(seconds / step_seconds));
  // Whole laps give every contestant the very same work.
  if (const std::size_t laps = (slice_steps_ + input().steps() / 2) / input().steps()) {
    slice_steps_ = laps * input().steps();
  }
}

// A slice fitted to a cold subject is too short to warm it, and would read many times too slow in
// every round. So the warm-up lasts while the pace improves, and fits the slice afresh.
void SlicedSeat::warm_up() {
  // A very long step warms the cache for itself.
  if (input().amortised || step_seconds_ > kCertainlySlowSeconds) return;
  double last_pace = std::numeric_limits<double>::infinity();
  std::size_t done = 0;
  for (std::size_t stretch = 0; stretch < kMostWarmUpStretches; ++stretch) {
    const std::size_t steps = (slice_steps_ + 1) / 2;
    const double pace = seconds_for(steps) / static_cast<double>(steps);
    // Within bounds, since an interrupt or one huge string says little about the next stretch.
    fit_slice(
        std::min(std::clamp(pace, step_seconds_ / 4, step_seconds_ * 2), kCertainlySlowSeconds));
    done += steps;
    if (done >= input().steps() || slice_steps_ == 1 || pace > kStillWarming * last_pace) break;
    last_pace = pace;
  }
}

void SlicedSeat::record(Range steps, Elapsed elapsed) {
  const std::size_t done = cursor_->units(steps);
  if (done == 0) return;
  units_ += done;
  timed_seconds_ += elapsed.real_seconds;
  real_ns_.push_back(1e9 * elapsed.real_seconds / static_cast<double>(done));
  cpu_ns_.push_back(1e9 * elapsed.cpu_seconds / static_cast<double>(done));
}

double SlicedSeat::typical(const std::vector<double>& slices) const {
  if (!input().amortised) return median(slices);
  return std::reduce(slices.begin(), slices.end()) / static_cast<double>(slices.size());
}

}  // namespace strdict
