#include "strdict/impl/string/utf8_agreement.h"

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <random>
#include <string>

namespace strdict {
namespace {

testing::AssertionResult agrees(std::string_view bytes) {
  const char* problem = agreement::check(bytes);
  if (problem == nullptr) return testing::AssertionSuccess();
  return testing::AssertionFailure() << problem << " for " << testing::PrintToString(bytes);
}

// Draws which encoded lengths occur and how rarely, so that every form of every index comes up.
std::string random_text(std::mt19937& random, std::size_t length) {
  constexpr char32_t kRanges[][2] = {
      {0x80, 0xFF}, {0x100, 0x7FF}, {0x800, 0xD7FF}, {0xE000, 0xFFFF}, {0x10000, 0x10FFFF}};
  constexpr std::size_t kRarities[] = {1, 2, 30, 400};
  const std::size_t first_range = random() % 5;
  const std::size_t ranges = 1 + random() % (5 - first_range);
  const std::size_t rarity = kRarities[random() % 4];
  std::string text;
  for (std::size_t i = 0; i < length; ++i) {
    const auto [least, most] = kRanges[first_range + random() % ranges];
    const bool ascii = random() % rarity != 0;
    utf8::append(ascii ? random() % 0x80 : least + random() % (most - least + 1), text);
  }
  return text;
}

TEST(Utf8Agreement, OnSeededMutations) {
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < 1500; ++round) {
    const std::string valid = random_text(random, random() % (round % 16 == 0 ? 9000 : 300));
    ASSERT_TRUE(agrees(valid));
    for (int mutation = 0; mutation < 8 && !valid.empty(); ++mutation) {
      std::string text = valid;
      const std::size_t where = random() % text.size();
      const auto byte = static_cast<char>(0x80 | random());
      if (mutation == 0) text.resize(where);
      if (mutation == 1) text.erase(where, 1);
      if (mutation == 2) text.insert(where, 1, byte);
      if (mutation > 2) text[where] = byte;
      ASSERT_TRUE(agrees(text));
      refused += utf8::first_bad_byte(text) != utf8::kValid;
    }
  }
  EXPECT_GT(refused, 6000);
}

TEST(Utf8Agreement, OnEveryPairOfBytesWithEachNumberOfContinuations) {
  for (int pair = 0x8000; pair <= 0xFFFF; ++pair) {
    std::string text = {static_cast<char>(pair >> 8), static_cast<char>(pair)};
    for (; text.size() <= 4; text.push_back('\x80')) ASSERT_TRUE(agrees(text));
  }
}

// The pass carries state between vectors and chunks, and loads the last chunk differently.
TEST(Utf8Agreement, OnSequencesAcrossEveryBoundary) {
  for (const char* sequence :
       {"\xC2\x80", "\xEF\xBF\xBF", "\xF4\x8F\xBF\xBF", "\x80", "\xC2", "\xE1\x80", "\xF1\x80\x80",
        "\xC1\xBF", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80"}) {
    for (std::size_t before = 0; before < 200; ++before) {
      for (const std::string start : {"", "é"}) {
        const std::string text = start + std::string(before, 'a') + sequence;
        ASSERT_TRUE(agrees(text));
        ASSERT_TRUE(agrees(text + std::string(70, 'z')));
      }
    }
  }
}

TEST(Utf8Agreement, OnInputThatTouchesAnUnreadablePage) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  void* pages = mmap(nullptr, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(pages, MAP_FAILED);
  char* readable = static_cast<char*>(pages) + page;
  ASSERT_EQ(mprotect(readable, page, PROT_READ | PROT_WRITE), 0);
  std::mt19937 random(2);
  for (std::size_t size = 0; size < 600; ++size) {
    // Cutting to size leaves some of these with half a sequence at the very end.
    for (const std::string& text : {std::string(size, 'a'), random_text(random, size)}) {
      for (char* start : {readable, readable + page - size}) {
        ASSERT_TRUE(agrees({start, text.copy(start, size)}));
      }
    }
  }
  munmap(pages, 3 * page);
}

// Iteration shuffles four code points at a time, by a table of their lengths.
TEST(Utf8Agreement, OnEveryFourLengthsInARow) {
  const std::string_view kByLength[] = {"a", "é", "中", "😀"};
  std::string text;
  for (unsigned lengths = 0; lengths < 256; ++lengths) {
    for (unsigned shift = 0; shift < 8; shift += 2) text += kByLength[lengths >> shift & 3];
  }
  for (int more = 0; more < 80; ++more, text += 'z') ASSERT_TRUE(agrees(text));
}

TEST(Utf8Agreement, OnTextLongEnoughForWaypoints) {
  for (const std::string_view unit : {"aé", "a中", "a😀", "é中"}) {
    std::string text;
    for (int i = 0; i < 1 << 20; ++i) text += unit;
    std::u32string points;
    utf8::for_each(text, [&points](char32_t point) { points.push_back(point); });
    EXPECT_TRUE(agreement::holds(*Utf8Planes::from_utf8(text), points)) << unit;
  }
}

TEST(Utf8Agreement, OnAViewOfNothing) { EXPECT_TRUE(agrees({})); }

}  // namespace
}  // namespace strdict
