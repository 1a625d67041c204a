// What the conformance suite cannot see: invariants, table sizes, key lifetimes and key sharing.
#include <gtest/gtest.h>

#include <cstdint>
#include <map>
#include <memory>
#include <memory_resource>
#include <random>
#include <string>
#include <vector>

#include "strdict/impl/base/plain_keys.h"
#include "strdict/impl/dict/compact.h"
#include "strdict/impl/dict/shared_keys.h"
#include "strdict/impl/dict/sparse.h"

namespace strdict {
namespace {

// Owns memory and may not be moved by its bytes. Its few hashes collide, and include the reserved.
struct OwningKey {
  std::shared_ptr<int> number;

  std::uint64_t hash() const { return kNoHash - static_cast<std::uint64_t>(*number % 50); }
  bool operator==(const OwningKey& other) const { return *number == *other.number; }
};

template <class D>
void churn(const std::vector<typename D::Key>& keys) {
  std::mt19937 random(7);
  D dict;
  std::map<std::size_t, Value> expected;
  for (int step = 0; step < 4000; ++step) {
    const std::size_t number = random() % keys.size();
    const auto choice = random() % 1000;
    if (choice < 600) {
      ASSERT_EQ(dict.set(keys[number], number), expected.emplace(number, number).second);
    } else if (choice < 850) {
      ASSERT_EQ(dict.erase(keys[number]), expected.erase(number) == 1);
    } else if (choice < 960) {
      const auto item = dict.popitem();
      ASSERT_EQ(item.has_value(), !expected.empty());
      ASSERT_TRUE(!item || (item->first == keys[item->second] && expected.erase(item->second)));
    } else if (choice < 990) {
      dict = D(dict);
    } else if (choice < 998) {
      dict.reserve(number);
    } else {
      dict.clear();
      expected.clear();
    }
    ASSERT_EQ(dict.size(), expected.size());
    ASSERT_TRUE(step % 16 != 0 || dict.check_invariants()) << step;
  }
}

template <class D>
void expect_keys_released() {
  for (const int count : {4, 300}) {
    std::vector<OwningKey> keys;
    keys.reserve(count);
    for (int number = 0; number < count; ++number) keys.push_back({std::make_shared<int>(number)});
    churn<D>(keys);
    for (const OwningKey& key : keys) ASSERT_EQ(key.number.use_count(), 1);
  }
}

TEST(CpythonDicts, KeepInvariantsAndReleaseEveryKey) {
  expect_keys_released<SparseDict<OwningKey, Python27>>();
  expect_keys_released<SparseDict<OwningKey, Python35>>();
  expect_keys_released<CompactDict<OwningKey, Python36>>();
  expect_keys_released<CompactDict<OwningKey, Python314>>();
}

TEST(CpythonDicts, EntriesWithoutHashesKeepInvariants) {
  std::pmr::monotonic_buffer_resource arena;
  std::vector<TextKey> keys;
  keys.reserve(300);
  for (int number = 0; number < 300; ++number) keys.emplace_back(std::to_string(number), arena);
  static_assert(sizeof(CompactDict<TextKey, Python314>::Entry) == 16);
  churn<CompactDict<TextKey, Python314>>(keys);
}

template <class D>
void expect_reserve_suffices() {
  for (std::int64_t count = 1; count < 200; ++count) {
    D dict;
    dict.reserve(count);
    const std::size_t slots = dict.slots();
    for (std::int64_t number = 0; number < count; ++number) dict.set(IntKey(number), 0);
    ASSERT_EQ(dict.slots(), slots) << count;
  }
}

TEST(CpythonDicts, ReserveAvoidsEveryRebuild) {
  expect_reserve_suffices<SparseDict<IntKey, Python27>>();
  expect_reserve_suffices<SparseDict<IntKey, Python35>>();
  expect_reserve_suffices<CompactDict<IntKey, Python314>>();
}

using Instance = SharedKeysDict<IntKey>;

std::vector<std::int64_t> keys_of(const Instance& dict) {
  std::vector<std::int64_t> keys;
  dict.for_each([&keys](IntKey key, Value) { keys.push_back(key.value()); });
  return keys;
}

TEST(SharedKeysDict, InstancesKeepTheirOwnOrderAndOutliveTheShape) {
  auto shape = std::make_unique<Instance::Shape>();
  Instance first(*shape);
  Instance second(*shape);
  shape.reset();
  for (const int key : {1, 2, 3}) first.set(IntKey(key), 10 + key);
  for (const int key : {3, 4, 1}) second.set(IntKey(key), 20 + key);
  second.erase(IntKey(3));
  second.set(IntKey(3), 7);
  const Instance copy = second;
  EXPECT_EQ(keys_of(first), (std::vector<std::int64_t>{1, 2, 3}));
  EXPECT_EQ(keys_of(copy), (std::vector<std::int64_t>{4, 1, 3}));
  EXPECT_EQ(first.get(IntKey(4)), std::nullopt);
  EXPECT_EQ(copy.get(IntKey(1)), 21);
  EXPECT_TRUE(first.shares_keys() && copy.shares_keys());
}

TEST(SharedKeysDict, TheThirtiethKeyUnsharesOnlyItsOwnDict) {
  Instance::Shape shape;
  Instance small(shape);
  Instance large(shape);
  std::vector<std::int64_t> expected;
  for (int key = 0; key < 30; ++key) {
    EXPECT_TRUE(large.shares_keys());
    large.set(IntKey(key), key);
    expected.push_back(key);
  }
  small.set(IntKey(28), 1);
  EXPECT_FALSE(large.shares_keys());
  EXPECT_TRUE(small.shares_keys());
  EXPECT_EQ(keys_of(large), expected);
}

}  // namespace
}  // namespace strdict
