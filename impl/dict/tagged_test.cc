#include <gtest/gtest.h>

#include <numeric>
#include <random>
#include <stdexcept>
#include <vector>

#include "strdict/impl/base/byte_vectors.h"
#include "strdict/impl/base/plain_keys.h"
// Redirects the allocations of the headers below.
#include "strdict/impl/base/failing_heap.h"
// The design under test.
#include "strdict/impl/dict/tagged.h"
#include "strdict/impl/dict/tagged_replay.h"

namespace strdict {
namespace {

using failing_heap::fail_each_allocation;

// Counts what a table does with it, and its copies take their turn to fail with the allocations.
struct WatchedKey {
  static constexpr bool kRelocatable = true;
  static inline std::size_t comparisons = 0;
  static inline std::size_t hashes = 0;
  static inline std::ptrdiff_t alive = 0;

  explicit WatchedKey(std::uint64_t number) : number(number) { ++alive; }
  WatchedKey(const WatchedKey& other) : number(other.number) {
    if (failing_heap::refuses()) throw std::bad_alloc();
    ++alive;
  }
  WatchedKey(WatchedKey&& other) noexcept : WatchedKey(other.number) {}
  WatchedKey& operator=(const WatchedKey&) = default;
  ~WatchedKey() { --alive; }

  std::uint64_t hash() const { return ++hashes, hash_integer(number); }
  bool operator==(const WatchedKey& other) const { return ++comparisons, number == other.number; }

  std::uint64_t number;
};

using Watched = TaggedDict<WatchedKey>;
using Ints = TaggedDict<IntKey>;

static_assert(sizeof(Ints) == 32);
static_assert(PopsItems<Ints> && ShowsOldest<Ints> && GetsBatches<Ints> && SetsBatches<Ints> &&
              SharesKeys<Ints>);

template <Dict D>
std::vector<Value> values_of(const D& dict) {
  std::vector<Value> values;
  dict.for_each([&values](const typename D::Key&, Value value) { values.push_back(value); });
  return values;
}

std::vector<Value> count_up(Value first, Value end) {
  std::vector<Value> values(end - first);
  std::ranges::iota(values, first);
  return values;
}

template <Dict D>
D numbered(D dict, Value count) {
  for (Value i = 0; i < count; ++i) dict.set(typename D::Key(i), i);
  return dict;
}

TEST(Tagged, AgreesWithTheReferenceOnSeededOperations) {
  std::mt19937 random(1);
  for (std::uint8_t run = 0; run < 48; ++run) {
    std::vector<std::uint8_t> bytes(300);
    for (std::uint8_t& byte : bytes) byte = random();
    bytes[0] = run;
    // Few keys and short runs keep a dict small, and sharing its keys.
    for (std::size_t i = 2; run >= 32 && i + 1 < bytes.size(); i += 3) {
      bytes[i] %= 3;
      bytes[i + 1] %= 12;
    }
    ASSERT_TRUE(tagged_agrees_with_reference(bytes)) << "run " << int{run};
  }
}

TEST(Tagged, ReservesNoKey) {
  for (const Value others : {0, 100}) {
    Ints dict = numbered(Ints(), others);
    for (const std::int64_t number : {std::int64_t{0}, std::int64_t{-1}, INT64_MIN, INT64_MAX}) {
      dict.set(IntKey(number), ~Value{0});
      EXPECT_EQ(dict.get(IntKey(number)), ~Value{0});
      EXPECT_EQ(values_of(dict).size(), dict.size());
      EXPECT_TRUE(dict.erase(IntKey(number)));
      EXPECT_EQ(dict.get(IntKey(number)), std::nullopt);
    }
  }
}

TEST(Tagged, ComparesPatternedKeysAboutOncePerHit) {
  constexpr Value kCount = 12288;  // Fills the index.
  for (int shift = 0; shift <= 48; shift += 4) {
    WatchedKey::comparisons = WatchedKey::hashes = 0;
    Watched dict;
    for (Value i = 0; i < kCount; ++i) dict.set(WatchedKey(i << shift), i);
    EXPECT_LT(WatchedKey::hashes, kCount * 5 / 4) << "growth should hash only the guests again";
    for (Value i = 0; i < 2 * kCount; ++i) {
      ASSERT_EQ(dict.get(WatchedKey(i << shift)).has_value(), i < kCount);
    }
    EXPECT_LT(WatchedKey::comparisons, kCount * 21 / 20) << "multiples of 2^" << shift;
  }
}

TEST(Tagged, TakesBoundedWorkAndMemoryAsAQueueOrAStack) {
  constexpr Value kTurns = 20000;
  for (const Value size : {1, 12, 13, 16, 17, 96, 768}) {
    Watched queue = numbered(Watched(), size);
    Watched stack = queue;
    WatchedKey::hashes = 0;
    for (Value i = size; i < size + kTurns; ++i) {
      ASSERT_EQ(queue.oldest().number, i - size);
      queue.erase(queue.oldest());
      queue.set(WatchedKey(i), i);
      stack.popitem();
      stack.set(WatchedKey(i), i);
    }
    EXPECT_LT(WatchedKey::hashes, 10 * kTurns) << size;
    EXPECT_LT(queue.index_bytes() + stack.index_bytes(), 50 * size) << size;
    EXPECT_EQ(values_of(queue), count_up(kTurns, size + kTurns));
    EXPECT_TRUE(queue.check_invariants() && stack.check_invariants());
  }
}

TEST(Tagged, ShrinksAfterMassErasure) {
  Ints dict = numbered(Ints(), 10000);
  const std::size_t before = dict.index_bytes();
  for (int i = 0; i < 9900; ++i) dict.erase(IntKey(i));
  EXPECT_LT(dict.index_bytes(), before / 10);
  EXPECT_EQ(values_of(dict), count_up(9900, 10000));
}

TEST(Tagged, BatchesAgreeWithSingleCallsBeyondTheCache) {
  std::mt19937 random(2);
  std::vector<IntKey> keys;
  const std::vector<Value> values = count_up(0, 60000);
  while (keys.size() < 2 * values.size()) keys.emplace_back(random() % 50000);
  Ints batched;
  Ints single;
  batched.set_batch(std::span(keys).first(values.size()), values);
  for (const Value i : values) single.set(keys[i], i);
  EXPECT_EQ(values_of(batched), values_of(single));
  for (const std::size_t count : {0, 1, 31, 33, 65, 120000}) {
    std::vector<Value> found(count);
    batched.get_batch(std::span(keys).last(count), found, 7);
    for (std::size_t i = 0; i < count; ++i) {
      ASSERT_EQ(found[i], single.get(keys[keys.size() - count + i]).value_or(7));
    }
  }
}

// Nearly every look-up meets a wrong candidate or a further line, which a batch puts off.
TEST(Tagged, BatchesFindKeysThatShareTheirHash) {
  struct SixteenToAHash : IntKey {
    using IntKey::IntKey;
    std::uint64_t hash() const { return hash_integer(value() / 16); }
  };
  constexpr Value kCount = 20008;
  const auto dict = numbered(TaggedDict<SixteenToAHash>(), kCount);
  std::vector<SixteenToAHash> keys;
  for (Value i = 0; i < kCount + 100; ++i) keys.emplace_back(i);
  std::vector<Value> found(keys.size());
  dict.get_batch(keys, found, kCount);
  for (Value i = 0; i < found.size(); ++i) ASSERT_EQ(found[i], std::min(i, kCount));
}

TEST(Tagged, RefusesSizesPastItsRange) {
  Ints dict = numbered(Ints(), 20);
  for (const std::size_t count : {Ints::kMaxSize + 1, (std::size_t{1} << 32) + 5, SIZE_MAX}) {
    EXPECT_THROW(dict.reserve(count), std::length_error);
  }
  EXPECT_EQ(values_of(dict), count_up(0, 20));
}

TEST(Tagged, KeepsItsContentsWhenAnAllocationOrACopyFails) {
  for (const bool shaped : {false, true}) {
    Watched::Shape shape;
    Watched dict = shaped ? Watched(shape) : Watched();
    Value first = 0;
    Value end = 0;
    const auto unchanged = [&] {
      ASSERT_EQ(values_of(dict), count_up(first, end));
      ASSERT_TRUE(dict.check_invariants());
    };
    for (; end < 200; ++end) {
      EXPECT_GT(fail_each_allocation([&] { dict.set(WatchedKey(end), end); }, unchanged), 0);
    }
    EXPECT_EQ(fail_each_allocation([&] { dict = Watched(dict); }, unchanged), 202);
    EXPECT_EQ(fail_each_allocation([&] { dict.reserve(1000); }, unchanged), 2);
    for (; first < end; ++first) {
      EXPECT_EQ(fail_each_allocation([&] { dict.erase(WatchedKey(first)); }, unchanged), 0);
    }
    unchanged();
  }
  EXPECT_EQ(WatchedKey::alive, 0);
}

TEST(Tagged, SharesKeysUntilADictDepartsFromItsShape) {
  for (const Value size : {3, 16, 40}) {
    Ints first;
    Ints shorter;
    {
      Ints::Shape shape;
      first = numbered(Ints(shape), size);
      shorter = numbered(Ints(shape), size - 2);
    }
    Ints erased = first;
    erased.erase(IntKey(0));
    EXPECT_TRUE(first.shares_keys() && shorter.shares_keys() && !erased.shares_keys());
    EXPECT_EQ(values_of(erased), count_up(1, size));
    EXPECT_EQ(shorter.get(IntKey(size - 2)), std::nullopt);
    shorter.set(IntKey(size - 1), size - 2);
    EXPECT_FALSE(shorter.shares_keys());
    EXPECT_EQ(values_of(shorter), count_up(0, size - 1));
    EXPECT_EQ(values_of(first), count_up(0, size));
  }
}

TEST(Tagged, IteratesWhileAnotherDictExtendsTheShape) {
  Ints::Shape shape;
  const Ints read = numbered(Ints(shape), 8);
  Ints written = read;
  read.for_each([&written](const IntKey& key, Value value) {
    for (int i = 0; i < 5; ++i) written.set(IntKey(written.size()), 0);
    EXPECT_EQ(key, IntKey(value));
  });
  EXPECT_TRUE(written.shares_keys());
}

}  // namespace
}  // namespace strdict
