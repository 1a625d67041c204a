// How this program was compiled.
#pragma once

namespace strdict {

struct BuildInfo {
  const char* compiler;
  const char* flags;
  const char* simd_target;
  const char* libraries;  // name=version,name=version
};

BuildInfo build_info();

}  // namespace strdict
