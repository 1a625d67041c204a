#include "strdict/benchmarks/harness/timing.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <memory>
#include <numeric>

#include "strdict/benchmarks/harness/inputs/random.h"
#include "strdict/benchmarks/harness/runner.h"

namespace strdict {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kRounds = 5;
// A contestant whose every step is slow gets fewer rounds, never less work in a step.
constexpr double kLongestRoundsSeconds = 0.06;
constexpr double kCertainlySlowSeconds = kLongestRoundsSeconds / kRounds;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double mean(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

// A seat while its group is being timed.
struct Runner {
  Seat* seat;
  std::unique_ptr<Cursor> cursor = nullptr;
  std::size_t slice_steps = 1;
  std::size_t warm_up_steps = 0;
  std::size_t rounds = kRounds;
  std::size_t units = 0;
  std::vector<double> real_ns = {};
  std::vector<double> cpu_ns = {};

  void record(const Stretch& stretch, Elapsed elapsed) {
    seat->answers.push_back(stretch);
    const std::size_t done = cursor->units(stretch.steps);
    if (done == 0) return;
    units += done;
    real_ns.push_back(1e9 * elapsed.real_seconds / static_cast<double>(done));
    cpu_ns.push_back(1e9 * elapsed.cpu_seconds / static_cast<double>(done));
  }

  // Grows a stretch until it can be scaled to a slice. This also pays the first page faults.
  void calibrate(const Input& input, double slice_seconds) {
    std::size_t steps = 1;
    const auto time_stretch = [&] {
      const auto start = Clock::now();
      seat->answers.push_back(cursor->advance(steps));
      return seconds_since(start);
    };
    double seconds = 0;
    for (;; steps *= 4) {
      seconds = time_stretch();
      if (seconds < slice_seconds / 8) continue;
      // One page fault or interrupt must not pass for slow code and leave the slices tiny.
      if (steps == 1 && seconds > kCertainlySlowSeconds) break;
      seconds = std::min(seconds, time_stretch());
      if (seconds >= slice_seconds / 8) break;
    }
    const double step_seconds = seconds / static_cast<double>(steps);
    if (input.amortised) slice_seconds *= 2;
    slice_steps = std::max(1L, std::lround(slice_seconds / step_seconds));
    // Whole laps give every contestant the very same work.
    if (const std::size_t laps = (slice_steps + input.steps() / 2) / input.steps()) {
      slice_steps = laps * input.steps();
    }
    // A step several slices long warms the cache for itself.
    if (!input.amortised && step_seconds < 4 * slice_seconds) warm_up_steps = slice_steps;
    rounds = std::clamp<std::size_t>(std::lround(kLongestRoundsSeconds / step_seconds), 1, kRounds);
    // With so few laps, a rebuild in the first would otherwise be lost to the figure.
    if (input.amortised && step_seconds > kCertainlySlowSeconds) {
      record(Stretch(seat->answers.back()), {seconds, seconds});
    }
  }
};

void run_round(const Trial& trial, std::vector<Runner>& group, std::size_t round) {
  for (Runner& runner : group) {
    if (round >= runner.rounds) continue;
    trial.attempt(*runner.seat, [&] {
      Stretch warm{};
      Stretch timed{};
      const Elapsed elapsed =
          time_slice([&] { warm = runner.cursor->advance(runner.warm_up_steps); },
                     [&] { timed = runner.cursor->advance(runner.slice_steps); });
      runner.seat->answers.push_back(warm);
      runner.record(timed, elapsed);
    });
  }
}

void time_group(const Trial& trial, std::vector<Runner>& group, double slice_seconds,
                Random& random) {
  random.shuffle(group);
  for (Runner& runner : group) {
    trial.attempt(*runner.seat, [&] {
      runner.cursor = std::make_unique<Cursor>(*runner.seat->entry, trial.prepared);
    });
  }
  random.shuffle(group);
  for (Runner& runner : group) {
    trial.attempt(*runner.seat, [&] { runner.calibrate(*trial.prepared.input, slice_seconds); });
  }
  for (std::size_t round = 0; round < kRounds; ++round) {
    random.shuffle(group);
    run_round(trial, group, round);
  }
  for (Runner& runner : group) {
    trial.announce(runner.seat->name);
    runner.cursor.reset();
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

double loop_ns(std::size_t steps, const std::function<void()>& loop) {
  std::vector<double> seconds(kRounds);
  std::ranges::generate(seconds, [&] { return time_slice([] {}, loop).real_seconds; });
  return 1e9 * median(seconds) / static_cast<double>(steps);
}

}  // namespace

std::vector<Timing> time_trial(Trial& trial, const Schedule& schedule) {
  Random random(schedule.seed);
  // Fresh groups in each process, so that no design always has the same neighbours in the cache.
  std::vector<Seat*> rivals;
  for (Seat& seat : std::span(trial.seats).subspan(1)) rivals.push_back(&seat);
  random.shuffle(rivals);
  const std::size_t places = schedule.group_size - 1;
  const std::size_t groups = std::max<std::size_t>(1, (rivals.size() + places - 1) / places);

  const auto typical = [&](const std::vector<double>& slices) {
    return trial.prepared.input->amortised ? mean(slices) : median(slices);
  };
  std::vector<Timing> timings;
  for (std::size_t number = 0; number < groups; ++number) {
    std::vector<Runner> group;
    group.push_back({&trial.seats.front()});
    for (std::size_t i = number; i < rivals.size(); i += groups) group.push_back({rivals[i]});
    time_group(trial, group, schedule.slice_seconds, random);
    for (const Runner& runner : group) {
      if (runner.real_ns.empty()) continue;
      timings.push_back({runner.seat, number, runner.units, typical(runner.real_ns),
                         typical(runner.cpu_ns), runner.real_ns});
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

double calibration_ns() {
  constexpr std::size_t kSteps = 100'000;
  return loop_ns(kSteps, [] {
    std::uint64_t value = 3;
    for (std::size_t step = 0; step < kSteps; ++step) value = opaque(value * value + 1);
  });
}

double floor_ns() {
  const std::vector<std::uint64_t> probes(InputRequest().stream(), opaque(1));
  return loop_ns(probes.size(), [&] {
    Checksum sum = 0;
    for (const std::uint64_t probe : probes) sum += opaque(probe);
    opaque(sum);
  });
}

}  // namespace strdict
