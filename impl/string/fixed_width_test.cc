// What the conformance suite cannot see: forms, sharing, and the searches that long texts select.
#include "strdict/impl/string/fixed_width.h"

#include <gtest/gtest.h>

#include <random>
#include <string>

#include "strdict/impl/string/ucs4.h"

namespace strdict {
namespace {

template <class S = Pep393>
S make(std::u32string_view points) {
  std::string bytes;
  for (const char32_t point : points) utf8::append(point, bytes);
  return S::from_utf8(bytes).value();
}

TEST(FixedWidth, TakesTheBytesThatPython314Reports) {
  EXPECT_EQ(make(U"zh").block_bytes(), 43);
  EXPECT_EQ(make(U"zé").block_bytes(), 59);
  EXPECT_EQ(make(U"z中").block_bytes(), 62);
  EXPECT_EQ(make(U"é中😀").block_bytes(), 72);
  EXPECT_EQ(make<Ucs4>(U"abc").block_bytes(), 72);
}

TEST(FixedWidth, SlicesNarrow) {
  const Pep393 text = make(U"abé中😀");
  EXPECT_EQ(text.slice(0, 2).kind(), Kind::kAscii);
  EXPECT_EQ(text.slice(0, 3).kind(), Kind::kLatin1);
  EXPECT_EQ(text.slice(3, 4).kind(), Kind::kUcs2);
  EXPECT_EQ(text.slice(1, 5).kind(), Kind::kUcs4);
}

TEST(FixedWidth, SharesTheEmptyStringAndLatin1Characters) {
  EXPECT_TRUE(make(U"").is(make(U"中a").slice(1, 1)));
  EXPECT_TRUE(make(U"ÿ").is(make(U"中ÿ").slice(1, 2)));
  EXPECT_FALSE(make(U"Ā").is(make(U"Ā")));
}

TEST(FixedWidth, EqualBytesOfDifferentWidthsDiffer) {
  EXPECT_EQ(make(U"ab").stored_bytes(), make(U"\u6261").stored_bytes());
  EXPECT_FALSE(make(U"ab") == make(U"\u6261"));
}

// The wide alphabets are each other's bytes shifted, so that matches inside a unit abound.
TEST(FixedWidth, FindsWhatTheStandardLibraryFinds) {
  std::mt19937 random(3);
  for (const std::u32string_view alphabet :
       {U"ab", U"\u0101\u0102\u0201\u0202", U"\1\u0100\U00010000"}) {
    for (const std::size_t length : {50, 40000}) {
      std::u32string text(length, 0);
      for (char32_t& point : text) point = alphabet[random() % alphabet.size()];
      const Pep393 haystack = make(text);
      for (int trial = 0; trial < 100; ++trial) {
        const std::u32string needle = text.substr(random() % length, 1 + random() % 12);
        const std::size_t from = random() % (length / 4);
        ASSERT_EQ(haystack.find(make(needle), from), text.find(needle, from));
      }
    }
  }
}

}  // namespace
}  // namespace strdict
