// The generators give the same bytes everywhere, in the shapes that censuses of programs found.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "strdict/benchmarks/harness/inputs/names.h"
#include "strdict/benchmarks/harness/inputs/prose.h"
#include "strdict/impl/base/hash.h"
#include "strdict/impl/string/reference.h"

namespace strdict {
namespace {

double share(std::size_t part, std::size_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

std::size_t median(std::vector<std::size_t> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// A change here makes stored runs incomparable with new ones.
TEST(Generators, GiveTheSameBytesWithEveryCompiler) {
  Random random(1);
  std::string all;
  const auto take = [&all](const TextList& texts) {
    for (const std::string_view text : texts.views()) all += text;
  };
  for (const DataSet& data : prose_generators()) {
    take(make_prose({.data = data.name, .size = 100}, 3, 0, random));
  }
  take(generate_names(100, random));
  take(generate_records(100, random).strings);
  EXPECT_EQ(hash_bytes(all), 12485686351364167166U);
}

TEST(Generators, ProseIsValidAndOfTheRequestedLength) {
  Random random(2);
  for (const DataSet& data : prose_generators()) {
    for (const std::size_t size : {1, 16, 1000}) {
      const TextList texts = make_prose({.data = data.name, .size = size}, 5, 0, random);
      ASSERT_EQ(texts.size(), 5U);
      for (const std::string_view text : texts.views()) {
        EXPECT_EQ(ReferenceString::from_utf8(text).value().length(), size) << data.name;
      }
    }
  }
}

TEST(Generators, NamesAreDistinctShortAndNearlyAllAscii) {
  Random random(3);
  const TextList names = generate_names(20'000, random);
  const auto views = names.views();
  std::vector<std::size_t> lengths;
  std::size_t ascii = 0;
  for (const std::string_view name : views) {
    lengths.push_back(count_code_points(name));
    ascii += lengths.back() == name.size() ? 1 : 0;
  }
  EXPECT_EQ(std::set(views.begin(), views.end()).size(), 20'000U);
  EXPECT_NEAR(share(ascii, views.size()), 0.97, 0.005);
  EXPECT_NEAR(median(lengths), 16.5, 3.5);
}

TEST(Generators, RecordsAreOftenEmptyOtherwiseSmallAndShareTheirKeys) {
  Random random(4);
  const Corpus corpus = generate_records(10'000, random);
  std::vector<std::size_t> sizes;
  std::set<Ids> key_sets;
  for (std::size_t i = 0; i < corpus.record_ends.size(); ++i) {
    const auto keys = range_ending(corpus.record_ends, i).of(corpus.field_keys);
    if (!keys.empty()) sizes.push_back(keys.size());
    key_sets.emplace(keys.begin(), keys.end());
  }
  EXPECT_NEAR(1 - share(sizes.size(), 10'000), 0.35, 0.07);
  EXPECT_NEAR(median(sizes), 5, 1);
  EXPECT_LT(key_sets.size(), sizes.size() / 10);
}

}  // namespace
}  // namespace strdict
