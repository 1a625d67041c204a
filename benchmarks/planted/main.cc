// The measuring program with faults planted in it, to show that the harness finds them.
//
//   STRDICT_PLANT=IMPL:PERCENT   makes that implementation slower by so much
//   STRDICT_FAULT=NAME           chooses what is wrong with the dict `faulty`
#include <absl/strings/str_split.h>

#include <chrono>
#include <cstdlib>
#include <string>
#include <utility>

#include "strdict/benchmarks/entries/add_dict.h"
#include "strdict/benchmarks/entries/builtin.h"
#include "strdict/benchmarks/planted/faulty_dict.h"

namespace strdict {
namespace {

double extra_share = 0;
std::vector<Kernel> original_kernels;

class Slowed final : public Contestant {
 public:
  explicit Slowed(std::unique_ptr<Contestant> inner) : inner_(std::move(inner)) {}

  Checksum pass(Range range) override {
    using Clock = std::chrono::steady_clock;
    const auto start = Clock::now();
    const Checksum sum = inner_->pass(range);
    const auto end = start + (Clock::now() - start) * (1 + extra_share);
    while (Clock::now() < end) {
    }
    return sum;
  }

  void hold() override { inner_->hold(); }
  void trace_insertions(Stopwatch& stopwatch) override { inner_->trace_insertions(stopwatch); }

 private:
  std::unique_ptr<Contestant> inner_;
};

// A factory is a plain function, so each kernel needs one of its own.
template <std::size_t... kIndex>
std::vector<ContestantFactory> slowed_factories(std::index_sequence<kIndex...> /*indices*/) {
  return {[](const Input& input) -> std::unique_ptr<Contestant> {
    return std::make_unique<Slowed>(original_kernels.at(kIndex).make(input));
  }...};
}

Registry with_slowed(const Registry& honest, const std::string& name) {
  Registry registry;
  for (const Suite& suite : honest.suites()) registry.add(suite);
  const auto factories = slowed_factories(std::make_index_sequence<64>());
  for (Entry entry : honest.entries()) {
    for (Kernel& kernel : entry.kernels) {
      if (entry.name != name) break;
      original_kernels.push_back(kernel);
      kernel.make = factories.at(original_kernels.size() - 1);
    }
    registry.add(entry.suite, {entry.name, entry.role, entry.summary, entry.headline},
                 entry.kernels, entry.traits, entry.conform, entry.hooks);
  }
  return registry;
}

}  // namespace
}  // namespace strdict

int main(int argc, char** argv) {
  strdict::Registry registry;
  strdict::add_builtin(registry);
  if (const char* fault = std::getenv("STRDICT_FAULT")) {
    strdict::planted_fault = strdict::fault_named(fault);
    strdict::add_dict<strdict::FaultyDict>(registry, {.name = "faulty"});
  }
  if (const char* plant = std::getenv("STRDICT_PLANT")) {
    const std::pair<std::string, std::string> words = absl::StrSplit(plant, ':');
    strdict::extra_share = std::stod(words.second) / 100;
    registry = strdict::with_slowed(registry, words.first);
  }
  return strdict::run(registry, argc, argv);
}
