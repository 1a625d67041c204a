// Listed means tested: every registered entry, against the reference, on every workload.
#include "strdict/benchmarks/entries/builtin.h"

#include <gtest/gtest.h>

#include <string>

#include "strdict/benchmarks/harness/audit.h"

namespace strdict {
namespace {

const Registry& builtin() {
  static const Registry registry = [] {
    Registry all;
    add_builtin(all);
    return all;
  }();
  return registry;
}

class EverySuite : public testing::TestWithParam<std::string> {
 protected:
  static std::vector<Seat> seats() {
    std::vector<Seat> seats;
    for (const Entry& entry : builtin().entries()) {
      if (entry.suite != GetParam() || !entry.available() || entry.role == Role::kReference) {
        continue;
      }
      entry.hooks.start();
      seats.push_back({entry.name, &entry});
    }
    return seats;
  }
};

TEST_P(EverySuite, Conforms) {
  for (const Seat& seat : seats()) {
    // A stack is made of parts that the other suites check.
    ASSERT_EQ(seat.entry->conform == nullptr, GetParam() == "program") << seat.name;
    if (seat.entry->conform != nullptr) {
      EXPECT_EQ(seat.entry->conform(7).value_or(""), "") << seat.name;
    }
  }
}

// Data and sizes take turns, which covers each without the cross product's cost.
TEST_P(EverySuite, GivesTheReferencesChecksums) {
  constexpr std::size_t kSizes[] = {300, 1, 40, 5, 1000};
  const Suite& suite = builtin().suite(GetParam());
  std::vector<DataSet> generators = suite.data;
  std::erase_if(generators, [](const DataSet& data) { return !data.generated; });
  std::size_t turn = 0;
  std::size_t checked = 0;
  for (const Workload& workload : suite.workloads) {
    if (workload.needs == "code_objects") continue;  // Only real data has them.
    ++turn;
    // Only strings can be equal without being the same key.
    const std::string data =
        workload.name == "hit-equal" ? "str" : generators[turn % generators.size()].name;
    const Prepared prepared = prepare(
        workload, {.data = data, .size = kSizes[turn % std::size(kSizes)], .thorough = true});
    Trial trial{builtin().reference(suite.name), prepared, seats()};
    check_answers(trial, 0.002);
    for (const Seat& seat : trial.seats) {
      EXPECT_NE(seat.status, Status::kFailed) << workload.name << ' ' << seat.name << seat.note;
      checked += seat.answers.empty() ? 0 : 1;
    }
  }
  EXPECT_GT(checked, turn * seats().size() * 9 / 10);
}

INSTANTIATE_TEST_SUITE_P(Builtin, EverySuite,
                         testing::Values("string", "dict", "intern", "program"),
                         [](const auto& suite) { return suite.param; });

}  // namespace
}  // namespace strdict
