#include "strdict/benchmarks/harness/cursor.h"

#include <gtest/gtest.h>

namespace strdict {
namespace {

// Step `i` answers `i`, and `kWrongAt` one more.
template <std::size_t kWrongAt>
struct Counting final : Contestant {
  using In = Input;
  explicit Counting(const Input& /*input*/) {}

  Checksum pass(Range range) override {
    Checksum sum = 0;
    for (std::size_t i = range.begin; i < range.end; ++i) sum += i + (i == kWrongAt ? 1 : 0);
    return sum;
  }
};

template <std::size_t kWrongAt = SIZE_MAX>
Entry counting() {
  Entry entry{};
  entry.kernels = {{"count", make_contestant<Counting<kWrongAt>>}};
  return entry;
}

// Ten steps of 1, 2, ... 10 units.
Prepared ten_steps() {
  Prepared prepared{"count", std::make_unique<Input>()};
  for (std::size_t units = 1; units <= 10; ++units) prepared.input->add_step(units);
  return prepared;
}

TEST(Cursor, CarriesOnAcrossLaps) {
  const Prepared prepared = ten_steps();
  Cursor cursor(counting(), prepared);
  EXPECT_EQ(cursor.advance(8).checksum, 28U);
  const Stretch stretch = cursor.advance(25);
  EXPECT_EQ(stretch.checksum, 8 + 9 + 2 * 45 + 0 + 1 + 2U);
  EXPECT_EQ(cursor.units(stretch.steps), 9 + 10 + 2 * 55 + 1 + 2 + 3U);
}

TEST(Expectation, BlamesJustTheStretchesWithTheWrongStep) {
  const Prepared prepared = ten_steps();
  Cursor cursor(counting<6>(), prepared);
  std::vector<Stretch> stretches;
  for (const std::size_t steps : {4, 3, 9, 30, 0}) stretches.push_back(cursor.advance(steps));
  const Expectation expectation(counting(), prepared, stretches);
  std::vector<bool> blamed;
  for (const Stretch& stretch : stretches) {
    blamed.push_back(expectation.disagreement({&stretch, 1}).has_value());
  }
  EXPECT_EQ(blamed, (std::vector{false, true, false, true, false}));
}

}  // namespace
}  // namespace strdict
