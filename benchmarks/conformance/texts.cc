#include "strdict/benchmarks/conformance/texts.h"

#include <string_view>

#include "strdict/impl/base/utf8.h"

namespace strdict::conformance {

std::string awkward_text(Random& random) {
  // U+6261 has the same bytes at two-byte width as "ab" has at one.
  constexpr char32_t kPoints[] = {U'a',   U'b',   0,       0x7F,    0x80,    0xE9,
                                  0xFF,   0x100,  0x7FF,   0x800,   0x6261,  0xD7FF,
                                  0xE000, 0xFFFF, 0x10000, 0x1F600, 0x10FFFF};
  constexpr std::size_t kLengths[] = {0, 1, 1, 3, 7, 15, 23, 31, 63, 64, 127, 255, 511, 1100};
  const std::size_t length = random.pick(kLengths) + (random.percent(50) ? random.below(3) : 0);
  const char32_t usual = random.percent(60) ? U'a' : random.pick(kPoints);
  const std::size_t palette = random.between(1, std::size(kPoints));
  constexpr std::size_t kUnusualPercents[] = {0, 1, 20, 100};
  const std::size_t unusual_percent = random.pick(kUnusualPercents);

  std::string text;
  for (std::size_t i = 0; i < length; ++i) {
    utf8::append(random.percent(unusual_percent) ? kPoints[random.below(palette)] : usual, text);
  }
  return text;
}

std::string damaged_text(Random& random) {
  constexpr std::string_view kMalformed[] = {"\x80",         "\xC0\x80",         "\xC1\xBF",
                                             "\xC3",         "\xE0\x9F\xBF",     "\xE4\xB8",
                                             "\xED\xA0\x80", "\xED\xBF\xBF",     "\xF0\x8F\xBF\xBF",
                                             "\xF0\x9F\x98", "\xF4\x90\x80\x80", "\xF5\x80\x80\x80",
                                             "\xFF"};
  std::string text = awkward_text(random);
  const std::size_t place = random.percent(30) ? text.size() : random.below(text.size());
  if (random.percent(70)) return text.insert(place, random.pick(kMalformed));
  return text.erase(place, 1);
}

}  // namespace strdict::conformance
