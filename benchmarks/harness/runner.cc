#include "strdict/benchmarks/harness/runner.h"

#include <absl/strings/str_cat.h>
#include <benchmark/benchmark.h>

#include <exception>
#include <string>

#include "strdict/benchmarks/harness/cursor.h"
#include "strdict/benchmarks/harness/heap/heap.h"

namespace strdict {
namespace {

class Collector : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      elapsed.push_back({run.real_accumulated_time, run.cpu_accumulated_time});
    }
  }

  std::vector<Elapsed> elapsed;
};

// An iteration is one lap. Returns false for a wrong answer.
bool run_laps(benchmark::State& state, const Registry& registry, const Entry& entry,
              const Workload& workload, const InputRequest& request) {
  try {
    const Prepared prepared = prepare(workload, request);
    Cursor cursor(entry, prepared);
    const Stretch first[] = {cursor.advance(prepared.input->steps())};
    const Expectation expectation(registry.reference(entry.suite), prepared, first);
    if (const auto wrong = expectation.disagreement(first)) {
      state.SkipWithError(wrong->c_str());
      return false;
    }
    for ([[maybe_unused]] auto lap : state) opaque(cursor.advance(first->steps.size()).checksum);
    state.counters["time_per_op"] = {
        static_cast<double>(cursor.units(first->steps)),
        benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
  } catch (const Skip& skip) {
    // Release 1.7 has no way to skip without an error.
    state.SkipWithError(absl::StrCat("skipped: ", skip.what()).c_str());
  }
  return true;
}

void register_cases(const Registry& registry, const Entry& entry, bool& all_right) {
  const Suite& suite = registry.suite(entry.suite);
  for (const Workload& workload : suite.workloads) {
    for (const DataSet& data : suite.data) {
      if (!data.generated) continue;
      for (const std::size_t size : suite.sizes_by_hand) {
        const std::string name = absl::StrCat(suite.name, "/", workload.name, "/", data.name, "/",
                                              size, "/", entry.name);
        benchmark::RegisterBenchmark(name.c_str(), [&, size](benchmark::State& state) {
          all_right &=
              run_laps(state, registry, entry, workload, {.data = data.name, .size = size});
        })->Unit(benchmark::kMicrosecond);
      }
    }
  }
}

}  // namespace

Elapsed time_slice(const std::function<void()>& warm_up, const std::function<void()>& timed) {
  std::exception_ptr thrown;
  const auto guarded = [&thrown](const std::function<void()>& work) {
    try {
      if (!thrown) work();
    } catch (...) {
      thrown = std::current_exception();
    }
  };
  const auto body = [&](benchmark::State& state) {
    guarded(warm_up);
    for ([[maybe_unused]] auto once : state) guarded(timed);
  };
  benchmark::RegisterBenchmark("slice", body)->Iterations(1)->Repetitions(1);
  Collector collector;
  benchmark::RunSpecifiedBenchmarks(&collector, "slice");
  benchmark::ClearRegisteredBenchmarks();
  if (thrown) std::rethrow_exception(thrown);
  return collector.elapsed.at(0);
}

int run_by_hand(const Registry& registry, int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::AddCustomContext("allocator", allocator_in_use());
  bool all_right = true;
  for (const Entry& entry : registry.entries()) {
    if (entry.available() && entry.role != Role::kReference) {
      register_cases(registry, entry, all_right);
    }
  }
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  if (matched == 0) return 2;
  return all_right ? 0 : 1;
}

}  // namespace strdict
