cmake_minimum_required(VERSION 4.4)
project(
  strdict
  VERSION 0.1.1
  DESCRIPTION "Measures designs for strings, dicts and interning"
  LANGUAGES CXX)

set(STRDICT_ISA native CACHE STRING "The instruction set, as -march spells it")
set(STRDICT_OPTIMIZATION -O2 CACHE STRING "The optimisation level of every entry")
option(STRDICT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(STRDICT_SANITIZE "Build with AddressSanitizer, UBSan and assertions" OFF)
option(STRDICT_FUZZ "Build the libFuzzer targets; needs Clang" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
add_compile_options(-Wall -Wextra)

include(scripts/cmake/dependencies.cmake)
include(scripts/cmake/peers.cmake)
include(scripts/cmake/flags.cmake)
include(scripts/cmake/targets.cmake)
if(STRDICT_TESTS)
  enable_testing()
  include(scripts/cmake/tests.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(scripts/cmake/install.cmake)
endif()
