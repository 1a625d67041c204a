#include "strdict/benchmarks/harness/timing.h"

#include <algorithm>
#include <chrono>

#include "strdict/benchmarks/harness/inputs/random.h"
#include "strdict/benchmarks/harness/sliced_seat.h"

namespace strdict {
namespace {

using Clock = std::chrono::steady_clock;

// On a noisy machine a group gets more rounds, until one of it has been timed for this long.
constexpr double kMostTimedSeconds = 0.006;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

bool wants_another_round(const std::vector<SlicedSeat>& group) {
  return !std::ranges::all_of(group, &SlicedSeat::is_steady) &&
         std::ranges::all_of(group, [](const SlicedSeat& each) {
           return each.timed_seconds() < kMostTimedSeconds && each.seat().status == Status::kOk;
         });
}

void time_group(const Trial& trial, std::vector<SlicedSeat>& group, Random& random) {
  const auto in_random_order = [&](const auto& act) {
    random.shuffle(group);
    for (SlicedSeat& each : group) trial.attempt(each.seat(), [&] { act(each); });
  };
  in_random_order([](SlicedSeat& each) { each.build(); });
  in_random_order([](SlicedSeat& each) { each.calibrate(); });
  for (std::size_t round = 0; round < kRounds || wants_another_round(group); ++round) {
    in_random_order([round](SlicedSeat& each) { each.visit(round); });
  }
  for (SlicedSeat& each : group) {
    trial.announce(each.seat().name);
    each.destroy();
  }
}

class FastestLaps : public Stopwatch {
 public:
  void restart() { next_ = 0; }

  void lap() override {
    const double seconds = seconds_since(last_);
    if (next_ > fastest_.size()) fastest_.push_back(seconds);
    if (next_ > 0) fastest_[next_ - 1] = std::min(fastest_[next_ - 1], seconds);
    ++next_;
    last_ = Clock::now();
  }

  const std::vector<double>& seconds() const { return fastest_; }

 private:
  std::vector<double> fastest_;
  std::size_t next_ = 0;
  Clock::time_point last_;
};

}  // namespace

std::vector<Timing> time_trial(Trial& trial, const Schedule& schedule) {
  Random random(schedule.seed);
  // Fresh groups in each process, so that no design always has the same neighbours in the cache.
  std::vector<Seat*> rivals;
  for (Seat& seat : std::span(trial.seats).subspan(1)) rivals.push_back(&seat);
  random.shuffle(rivals);
  const std::size_t places = schedule.group_size - 1;
  const std::size_t groups = std::max<std::size_t>(1, (rivals.size() + places - 1) / places);

  std::vector<Timing> timings;
  for (std::size_t number = 0; number < groups; ++number) {
    std::vector<SlicedSeat> group;
    group.emplace_back(trial.seats.front(), trial.prepared, schedule.slice_seconds);
    for (std::size_t i = number; i < rivals.size(); i += groups) {
      group.emplace_back(*rivals[i], trial.prepared, schedule.slice_seconds);
    }
    time_group(trial, group, random);
    for (const SlicedSeat& each : group) {
      if (each.slices_ns().empty()) continue;
      timings.push_back(
          {&each.seat(), number, each.units(), each.real_ns(), each.cpu_ns(), each.slices_ns()});
    }
  }
  trial.verify_answers();
  std::erase_if(timings, [](const Timing& timing) { return timing.seat->status != Status::kOk; });
  return timings;
}

double slowest_insertion_ns(const Entry& entry, const Prepared& prepared) {
  // An interrupt seldom hits the same insertion twice; a resize does every time.
  const auto contestant = make_contestant(entry, prepared);
  FastestLaps laps;
  const auto start = Clock::now();
  for (std::size_t build = 0; build < kRounds; ++build) {
    if (build >= 2 && seconds_since(start) > kLongestRoundsSeconds) break;
    laps.restart();
    contestant->trace_insertions(laps);
  }
  return 1e9 * std::ranges::max(laps.seconds());
}

}  // namespace strdict
