// What the adapters promise beyond right answers, which conformance checks.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "strdict/impl/base/plain_keys.h"
#include "strdict/impl/intern/concept.h"
#include "strdict/impl/peers/abseil.h"
#include "strdict/impl/peers/abseil_interner.h"
#include "strdict/impl/peers/std_unordered.h"
#ifdef STRDICT_HAVE_ABSL_LINKED
#include "strdict/impl/peers/abseil_linked.h"
#endif
#ifdef STRDICT_HAVE_ANKERL
#include "strdict/impl/peers/ankerl.h"
#endif
#ifdef STRDICT_HAVE_BOOST
#include "strdict/impl/peers/boost.h"
#include "strdict/impl/peers/boost_interner.h"
#endif
#ifdef STRDICT_HAVE_TSL
#include "strdict/impl/peers/tsl.h"
#endif

namespace strdict {
namespace {

static_assert(Prefetches<AbslFlatDict<IntKey>> && InternsBatches<AbslInterner>);

// The trait must be true exactly where the library keeps the order.
template <Dict D>
void expect_honest_order() {
  D dict;
  std::vector<Value> inserted;
  for (int i = 0; i < 200; ++i) dict.set(IntKey(i), i);
  for (int i = 0; i < 200; ++i) {
    if (i % 3 == 0) {
      dict.erase(IntKey(i));
    } else {
      inserted.push_back(i);
    }
  }
  std::vector<Value> visited;
  dict.for_each([&](IntKey, Value value) { visited.push_back(value); });
  EXPECT_EQ(visited == inserted, D::kKeepsOrder);
  if constexpr (D::kKeepsOrder) {
    EXPECT_EQ(dict.oldest(), IntKey(1));
    EXPECT_EQ(dict.popitem().value().first, IntKey(199));
  }
}

TEST(PeerDicts, SayWhetherTheyKeepOrder) {
  expect_honest_order<StdUnorderedDict<IntKey>>();
  expect_honest_order<AbslFlatDict<IntKey>>();
#ifdef STRDICT_HAVE_ABSL_LINKED
  expect_honest_order<AbslLinkedDict<IntKey>>();
#endif
#ifdef STRDICT_HAVE_ANKERL
  expect_honest_order<AnkerlDenseDict<IntKey>>();
#endif
#ifdef STRDICT_HAVE_BOOST
  expect_honest_order<BoostFlatDict<IntKey>>();
#endif
#ifdef STRDICT_HAVE_TSL
  expect_honest_order<TslOrderedDict<IntKey>>();
#endif
}

// A second copy would push the next new text further along the arena.
template <Interner I>
void expect_one_copy() {
  I interner;
  const ArenaKey first = interner.intern("first");
  EXPECT_EQ(interner.intern("first"), first);
  EXPECT_EQ(interner.intern("second").text().data(), first.text().end() + sizeof(std::uint32_t));
  const std::string longer_than_a_chunk(5000, 'x');
  EXPECT_EQ(interner.intern(longer_than_a_chunk).text(), longer_than_a_chunk);
  EXPECT_EQ(first.text(), "first");
}

TEST(PeerInterners, CopyOnlyNewTexts) {
  expect_one_copy<AbslInterner>();
#ifdef STRDICT_HAVE_BOOST
  expect_one_copy<BoostInterner>();
#endif
}

}  // namespace
}  // namespace strdict
