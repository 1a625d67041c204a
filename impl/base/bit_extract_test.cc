#include "strdict/impl/base/bit_extract.h"

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "strdict/impl/base/utf8.h"

namespace strdict::bits {
namespace {

// Each test checks the twin and this build's choice, which is the instruction if there is one.

std::vector<std::uint64_t> sample_words() {
  std::mt19937_64 random(1);
  std::vector<std::uint64_t> words = {0, 1, std::uint64_t{1} << 63, ~std::uint64_t{0}};
  for (int i = 0; i < 100; ++i) {
    const std::uint64_t first = random();
    const std::uint64_t second = random();
    words.insert(words.end(), {first, first & second, first | second});
  }
  return words;
}

std::vector<std::size_t> set_positions(std::uint64_t word) {
  std::vector<std::size_t> positions;
  for (std::size_t bit = 0; bit < 64; ++bit) {
    if ((word >> bit & 1) != 0) positions.push_back(bit);
  }
  return positions;
}

TEST(Bits, LowestSaturates) {
  std::uint64_t expected = 0;
  for (std::size_t count = 0; count < 256; ++count, expected = expected << 1 | 1) {
    ASSERT_EQ(lowest(count), expected);
    ASSERT_EQ(portable::lowest(count), expected);
  }
}

TEST(Bits, ExtractPacksThePickedBits) {
  const auto words = sample_words();
  for (const std::uint64_t mask : words) {
    const auto positions = set_positions(mask);
    for (const std::uint64_t word : words) {
      std::uint64_t expected = 0;
      for (std::size_t i = 0; i < positions.size(); ++i)
        expected |= (word >> positions[i] & 1) << i;
      ASSERT_EQ(extract(word, mask), expected);
      ASSERT_EQ(portable::extract(word, mask), expected);
    }
  }
}

TEST(Bits, SelectFindsEachSetBitAndThen64) {
  for (const std::uint64_t word : sample_words()) {
    auto positions = set_positions(word);
    positions.resize(64, 64);
    for (std::size_t rank = 0; rank < 64; ++rank) {
      ASSERT_EQ(select(word, rank), positions[rank]);
      ASSERT_EQ(portable::select(word, rank), positions[rank]);
    }
  }
}

TEST(Bits, ExtractPayloadGivesEveryCodePointWhateverFollowsIt) {
  constexpr std::uint32_t kMasks[] = {0x7F000000, 0x1F3F0000, 0x0F3F3F00, 0x073F3F3F};
  for (char32_t point = 0; point <= 0x10FFFF; ++point) {
    char bytes[] = "\xFF\xFF\xFF\xFF";
    const std::uint32_t mask = kMasks[utf8::encode(point, bytes) - bytes - 1];
    std::uint32_t word = 0;
    for (int i = 0; i < 4; ++i) word = word << 8 | static_cast<std::uint8_t>(bytes[i]);
    ASSERT_EQ(extract_payload(word, mask), std::uint32_t{point});
    ASSERT_EQ(portable::extract_payload(word, mask), std::uint32_t{point});
  }
}

}  // namespace
}  // namespace strdict::bits
