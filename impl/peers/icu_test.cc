#include <gtest/gtest.h>

#ifdef STRDICT_HAVE_ICU

#include <unicode/uclean.h>

#include <cstdlib>
#include <string>

#include "strdict/impl/peers/icu.h"

namespace strdict {
namespace {

Utf16String made(std::string_view text) { return Utf16String::from_utf8(text).value(); }

TEST(Utf16String, CountsCodePointsNotUnits) {
  const Utf16String text = made("a😀b😀c");
  EXPECT_EQ(text.length(), 5U);
  EXPECT_EQ(text.at(3), U'😀');
  EXPECT_EQ(text.find(made("c"), 2), 4U);
  // By units, the surrogates of U+1F600 would come before U+FFFD.
  EXPECT_GT(made("😀").compare(made("\uFFFD")), 0);
}

TEST(Utf16String, RefusesWhatIcuWouldReplace) {
  EXPECT_FALSE(Utf16String::from_utf8("\xED\xA0\x80"));
  EXPECT_FALSE(Utf16String::from_utf8("a\xC3"));
}

TEST(Utf16String, RefusesTextPastIcusRangeWithoutReadingIt) {
  const std::string_view unreadable("", Utf16String::kMaxUnits + 1);
  EXPECT_THROW(Utf16String::from_utf8(unreadable), std::length_error);
}

bool out_of_memory = false;
std::size_t last_request = 0;

void watch_icus_heap() {
  UErrorCode status = U_ZERO_ERROR;
  u_setMemoryFunctions(
      nullptr,
      [](const void*, std::size_t bytes) {
        last_request = bytes;
        return out_of_memory ? nullptr : std::malloc(bytes);
      },
      [](const void*, void* block, std::size_t bytes) { return std::realloc(block, bytes); },
      [](const void*, void* block) { std::free(block); }, &status);
  ASSERT_EQ(status, U_ZERO_ERROR);
}

// ICU adds a count and a terminator, and rounds up to 16 bytes.
TEST(Utf16String, KeepsNoRoomToGrow) {
  watch_icus_heap();
  std::string bytes;
  for (int i = 0; i < 1000; ++i) bytes += "я";
  const Utf16String text = made(bytes);
  EXPECT_EQ(last_request, 2016U);
  EXPECT_EQ(text.slice(0, 200).length(), 200U);
  EXPECT_EQ(last_request, 416U);
  EXPECT_EQ(text.concat(text).length(), 2000U);
  EXPECT_EQ(last_request, 4016U);
}

TEST(Utf16String, ThrowsWhenIcuHasNoMemory) {
  watch_icus_heap();
  const std::string bytes(100, 'a');
  const Utf16String text = made(bytes);
  out_of_memory = true;
  EXPECT_THROW(made(bytes), std::bad_alloc);
  EXPECT_THROW(text.slice(1, 99), std::bad_alloc);
  EXPECT_THROW(text.concat(text), std::bad_alloc);
  out_of_memory = false;
  EXPECT_TRUE(text == made(bytes));
}

}  // namespace
}  // namespace strdict

#endif
