#include "strdict/benchmarks/harness/yardsticks.h"

#include <algorithm>
#include <vector>

#include "strdict/benchmarks/harness/inputs/random.h"
#include "strdict/benchmarks/harness/sliced_seat.h"

namespace strdict {
namespace {

// More than a core's own caches hold, and less than any shared one.
constexpr std::size_t kSharedCacheProbeBytes = std::size_t{4} << 20;

double loop_ns(std::size_t steps, const std::function<void()>& loop) {
  std::vector<double> seconds(kRounds);
  std::ranges::generate(seconds, [&] { return time_slice([] {}, loop).real_seconds; });
  return 1e9 * median(seconds) / static_cast<double>(steps);
}

}  // namespace

double calibration_ns() {
  constexpr std::size_t kSteps = 100'000;
  return loop_ns(kSteps, [] {
    std::uint64_t value = 3;
    for (std::size_t step = 0; step < kSteps; ++step) value = opaque(value * value + 1);
  });
}

double shared_cache_ns() {
  struct alignas(64) Line {
    const Line* next;
  };
  std::vector<Line> lines(kSharedCacheProbeBytes / sizeof(Line));
  for (Line& line : lines) line.next = &line;
  // Sattolo's shuffle leaves one cycle through every line.
  Random random(1);
  for (std::size_t i = 1; i < lines.size(); ++i) {
    std::swap(lines[i].next, lines[random.below(i)].next);
  }
  const Line* line = lines.data();
  const auto follow = [&line](std::size_t steps) {
    for (std::size_t step = 0; step < steps; ++step) line = line->next;
    escape(line);
  };
  constexpr std::size_t kSteps = 8192;
  const Elapsed elapsed = time_slice([&] { follow(lines.size()); }, [&] { follow(kSteps); });
  return 1e9 * elapsed.real_seconds / kSteps;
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
