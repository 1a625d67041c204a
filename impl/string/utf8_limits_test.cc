// Bytes, size limits and failed allocations of the UTF-8 strings and the blocked one.
#include <gtest/gtest.h>
#include <sys/mman.h>

#include <cstdlib>
#include <functional>
#include <string>

namespace {

bool out_of_memory = false;
std::size_t last_request = 0;

void* failing_malloc(std::size_t bytes) {
  last_request = bytes;
  return out_of_memory ? nullptr : std::malloc(bytes);
}

}  // namespace

// Turns this one header's `std::malloc(bytes)` into a call of the above, under sanitizers too.
#define malloc(bytes) invoke(failing_malloc, bytes)
#include "strdict/impl/base/counted.h"
#undef malloc

#include "strdict/impl/string/blocked.h"
#include "strdict/impl/string/utf8_copy.h"
#include "strdict/impl/string/utf8_crumbs.h"
#include "strdict/impl/string/utf8_planes.h"
#include "strdict/impl/string/utf8_pypy.h"
#include "strdict/impl/string/utf8_scan.h"

namespace strdict {
namespace {

std::string repeated(std::string_view unit, std::size_t times) {
  std::string text;
  for (std::size_t i = 0; i < times; ++i) text += unit;
  return text;
}

template <class S>
S made(std::string_view text) {
  return S::from_utf8(text).value();
}

template <class Action>
bool fails_without_memory(Action action) {
  out_of_memory = true;
  bool failed = false;
  try {
    action();
  } catch (const std::bad_alloc&) {
    failed = true;
  }
  out_of_memory = false;
  return failed;
}

template <class S>
class EveryDesign : public testing::Test {};
using Designs = testing::Types<Utf8Planes, Utf8Scan, BlockedString>;
TYPED_TEST_SUITE(EveryDesign, Designs);

TYPED_TEST(EveryDesign, RefusesTextPastItsRangeWithoutReadingIt) {
  constexpr std::size_t kSize = std::size_t{1} << 32;
  void* unreadable = mmap(nullptr, kSize, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(unreadable, MAP_FAILED);
  EXPECT_THROW(TypeParam::from_utf8({static_cast<char*>(unreadable), kSize}), std::length_error);
  munmap(unreadable, kSize);
}

TYPED_TEST(EveryDesign, SurvivesFailedAllocations) {
  for (const std::string& bytes : {repeated("a", 9), repeated("aé", 9), repeated("aé中", 300)}) {
    const auto text = made<TypeParam>(bytes);
    EXPECT_TRUE(fails_without_memory([&] { TypeParam::from_utf8(bytes); }));
    EXPECT_TRUE(fails_without_memory([&] { text.slice(1, text.length()); }));
    EXPECT_TRUE(fails_without_memory([&] { text.concat(text); }));
    EXPECT_TRUE(text == made<TypeParam>(bytes));
    EXPECT_EQ(text.counted_header()->references, 1U);
  }
}

template <class S>
class LazyDesign : public testing::Test {};
using LazyDesigns = testing::Types<Utf8Pypy, Utf8Crumbs, Utf8Copy>;
TYPED_TEST_SUITE(LazyDesign, LazyDesigns);

TYPED_TEST(LazyDesign, BuildsItsIndexOnceAtTheFirstReadThatHasMemory) {
  const auto text = made<TypeParam>(repeated("aé中", 300));
  EXPECT_TRUE(fails_without_memory([&] { text.at(500); }));
  EXPECT_EQ(text.index_bytes(), 0U);
  EXPECT_EQ(text.at(500), U'中');
  EXPECT_EQ(text.index_bytes(), last_request);
  EXPECT_FALSE(fails_without_memory([copy = text] { copy.at(7); }));
}

struct ShortPlanes : PlanesIndex {
  static constexpr std::size_t kMaxBytes = 1000;
};

TEST(Utf8Indexed, RefusesAJoinPastItsRange) {
  const auto half = made<Utf8Indexed<ShortPlanes>>(repeated("é", 250));
  const auto longest = half.concat(half);
  EXPECT_EQ(longest.length(), 500U);
  EXPECT_THROW(longest.concat(made<Utf8Indexed<ShortPlanes>>("a")), std::length_error);
}

TEST(Utf8Planes, TakesTheLeastFormAndAccountsForEveryByte) {
  const std::string ascii(3000, 'a');
  const std::pair<std::string, std::size_t> kIndexBytes[] = {
      {"name", 0},
      {ascii, 0},
      {repeated("é中😀", 14), 0},
      {ascii + "é中😀" + ascii, 8},
      {repeated("中", 3200), 0},
      {repeated("a中", 320), 11 * 20},
      {repeated("a中", 3200), 101 * 12},
      {repeated("é中", 3200), 101 * 20},
  };
  for (const auto& [bytes, index_bytes] : kIndexBytes) {
    const auto text = made<Utf8Planes>(bytes);
    EXPECT_EQ(text.index_bytes(), index_bytes);
    EXPECT_EQ(last_request, text.heap_bytes());
  }
  EXPECT_EQ(made<Utf8Planes>("name").header_bytes(), 16U);
}

TEST(BlockedString, SetsFewWidePointsApart) {
  // U+00FF has the byte that marks a patch.
  const auto text = made<BlockedString>("😀ÿ中" + std::string(6396, 'a') + "ÿĀ");
  EXPECT_EQ(last_request, text.heap_bytes());
  EXPECT_EQ(last_request, text.header_bytes() + 6404 + 3 * 8);
  const std::u32string points = U"😀ÿ中" + std::u32string(6396, U'a') + U"ÿĀ";
  for (std::size_t i = 0; i < points.size(); ++i) ASSERT_EQ(text.at(i), points[i]);
}

TEST(BlockedString, WidensOnlyTheBlocksOfARunOfEmoji) {
  const auto text = made<BlockedString>(repeated("😀", 128) + std::string(6272, 'a'));
  EXPECT_EQ(last_request, text.heap_bytes());
  EXPECT_EQ(last_request, text.header_bytes() + text.index_bytes() + 6400 + 128 * 3);
  EXPECT_EQ(text.index_bytes(), 100 * 4U);
  EXPECT_EQ(made<BlockedString>(repeated("a😀", 3200)).index_bytes(), 0U);
}

}  // namespace
}  // namespace strdict
