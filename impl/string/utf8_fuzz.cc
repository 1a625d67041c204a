// The libFuzzer target for decoding and indexing UTF-8.
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "strdict/impl/string/utf8_agreement.h"

namespace {

// Random bytes are seldom long and valid, so each input is also read as runs of code points: a
// byte's low two bits give the encoded length and the rest the count.
std::string as_runs(std::string_view input) {
  constexpr char32_t kFirstOfLength[] = {U' ', 0xE0, 0x4E00, 0x1F600};
  std::string text;
  for (const char byte : input.substr(0, 64)) {
    const auto run = static_cast<std::uint8_t>(byte);
    for (char32_t i = 0; i <= run >> 2U; ++i) {
      strdict::utf8::append(kFirstOfLength[run & 3] + i, text);
    }
  }
  return text;
}

void require_agreement(std::string_view bytes) {
  if (const char* problem = strdict::agreement::check(bytes)) {
    std::fprintf(stderr, "Disagreement about %s\n", problem);
    std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  require_agreement(input);
  require_agreement(as_runs(input));
  return 0;
}
