#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "strdict/impl/dict/tagged_replay.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
  if (!strdict::tagged_agrees_with_reference({bytes, count})) std::abort();
  return 0;
}
