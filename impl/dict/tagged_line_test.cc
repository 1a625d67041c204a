#include "strdict/impl/dict/tagged_line.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

namespace strdict {
namespace {

TEST(TagLine, GivesTheLeastSumOfASetOfWords) {
  std::mt19937 random(1);
  TagLine line{};
  std::set<std::uint32_t> words;
  int refusals = 0;
  for (int step = 0; step < 5000; ++step) {
    if (const std::uint32_t word = random() | 1; random() % 3 != 0 || words.empty()) {
      const bool fits = words.size() < TagLine::kSlots;
      ASSERT_EQ(line.add(word), fits);
      if (fits) words.insert(word);
      refusals += int{!fits};
    } else {
      const auto leaving = std::next(words.begin(), static_cast<int>(random() % words.size()));
      step % 2 == 0 ? line.remove_own(*leaving) : line.remove(*leaving);
      words.erase(leaving);
    }
    line.note_spill(random());

    const std::uint32_t probe = random();
    std::uint32_t least = words.size() < TagLine::kSlots ? probe : UINT32_MAX;
    for (const std::uint32_t word : words) least = std::min(least, word + probe);
    ASSERT_EQ(line.least_sum(probe), least);
  }
  EXPECT_GT(refusals, 100);
}

TEST(TagLine, NeverTakesItsMarksForAWord) {
  constexpr std::uint32_t kHash = 5;
  constexpr std::uint32_t kSameAsMarks = 1U << kHash;
  TagLine line{};
  line.note_spill(kHash);
  EXPECT_NE(line.least_sum(-kSameAsMarks), 0U);
  ASSERT_TRUE(line.add(kSameAsMarks));
  EXPECT_EQ(line.least_sum(-kSameAsMarks), 0U);
  line.remove_own(kSameAsMarks);
  EXPECT_NE(line.least_sum(-kSameAsMarks), 0U);
  EXPECT_TRUE(line.spilled(kHash));
}

}  // namespace
}  // namespace strdict
