#include "strdict/impl/intern/table.h"

#include <gtest/gtest.h>

#include <optional>

#include "strdict/impl/dict/compact.h"
#include "strdict/impl/intern/concept.h"
#include "strdict/impl/intern/off.h"
#include "strdict/impl/string/fixed_width.h"

namespace strdict {
namespace {

template <class K>
using Table = CompactDict<K, Python314>;
using Pool = InternPool<Pep393, Table>;

static_assert(Interner<Pool> && Interner<NoInterning<Pep393>> && sizeof(Pool::Key) == 8);

TEST(InternPool, DoesNotCountItsOwnReference) {
  Pool pool;
  std::optional<Pool::Key> first = pool.intern("name");
  EXPECT_EQ(first->references(), 1);
  Pool::Key second = pool.intern("name");
  EXPECT_EQ(second.references(), 2);
  first.reset();
  EXPECT_EQ(pool.size(), 1);
  second = pool.intern("x");
  EXPECT_EQ(pool.size(), 0);
}

TEST(InternPool, AStringLeavesOnlyItsOwnPool) {
  Pool first;
  Pool second;
  const Pool::Key kept = first.intern("name");
  EXPECT_NE(second.intern("name"), kept);
  EXPECT_EQ(first.size(), 1);
  EXPECT_EQ(second.size(), 0);
}

// The keys' last references are dropped by another table, whose copies are clones.
TEST(InternPool, EmptiesWhenADictOfItsKeysGoes) {
  Pool pool;
  {
    Table<Pool::Key> dict;
    for (int number = 100; number < 200; ++number) dict.set(pool.intern(std::to_string(number)), 1);
    dict.erase(pool.intern("150"));
    const Table<Pool::Key> copy = dict;
    dict.clear();
    EXPECT_EQ(pool.size(), 99);
    EXPECT_EQ(copy.get(pool.intern("199")), 1);
  }
  EXPECT_EQ(pool.size(), 0);
}

}  // namespace
}  // namespace strdict
