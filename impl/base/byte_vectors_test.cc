#include "strdict/impl/base/byte_vectors.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace strdict {
namespace {

TEST(CopyLong, CopiesJustTheTextAtEveryAlignment) {
  for (std::size_t size = 2040; size < 2200; ++size) {
    std::string text(size, 0);
    for (std::size_t i = 0; i < size; ++i) text[i] = static_cast<char>(1 + i % 251);
    for (std::size_t start = 0; start <= simd::kLanes; ++start) {
      std::vector<std::uint8_t> copy(size + 2 * simd::kLanes);
      std::vector<std::uint8_t> expected = copy;
      std::ranges::copy(text, &expected[start]);
      ASSERT_EQ(simd::copy_long(text, &copy[start]), &copy[start + size]);
      ASSERT_EQ(copy, expected) << size << " bytes, at " << start;
    }
  }
}

}  // namespace
}  // namespace strdict
