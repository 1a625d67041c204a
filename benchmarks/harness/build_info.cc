#include "strdict/benchmarks/harness/build_info.h"

#include <hwy/highway.h>
#include <hwy/targets.h>

namespace strdict {

BuildInfo build_info() {
#ifdef __clang__
  const char* compiler = "Clang " __clang_version__;
#else
  const char* compiler = "GCC " __VERSION__;
#endif
  return {compiler, STRDICT_FLAGS, hwy::TargetName(HWY_STATIC_TARGET), STRDICT_LIBRARIES};
}

}  // namespace strdict
