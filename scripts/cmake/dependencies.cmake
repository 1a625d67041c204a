# The compiler and libraries that strdict always needs. The installed CMake package reads this too.
block()
  set(oldest_GNU 16)
  set(oldest_Clang 22)
  if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${oldest_${CMAKE_CXX_COMPILER_ID}}")
    message(FATAL_ERROR "strdict needs GCC ${oldest_GNU} or Clang ${oldest_Clang}, and "
                        "${CMAKE_CXX_COMPILER} is version ${CMAKE_CXX_COMPILER_VERSION}. "
                        "Set CXX to a newer one, or use the pinned set-up.")
  endif()
endblock()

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
