# The libraries that strdict always needs. The installed CMake package reads this file too.
find_package(absl CONFIG REQUIRED)
find_package(benchmark CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

# xxHash ships no CMake package, and only its header is used.
if(NOT TARGET strdict::xxhash)
  find_path(STRDICT_XXHASH_INCLUDE xxhash.h REQUIRED)
  add_library(strdict::xxhash INTERFACE IMPORTED)
  target_include_directories(strdict::xxhash INTERFACE "${STRDICT_XXHASH_INCLUDE}")
endif()
