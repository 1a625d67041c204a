# A project of your own that measures its map beside strdict's entries. Copy this folder.
cmake_minimum_required(VERSION 4.4)
project(strdict_example LANGUAGES CXX)

set(STRDICT_GIT_URL "" CACHE STRING "Where to clone strdict from; empty uses an installed one")
set(STRDICT_GIT_TAG main CACHE STRING "The branch, tag or commit to clone")

if(STRDICT_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(strdict GIT_REPOSITORY "${STRDICT_GIT_URL}" GIT_TAG "${STRDICT_GIT_TAG}")
  FetchContent_MakeAvailable(strdict)
elseif(NOT TARGET strdict::entries)
  find_package(strdict CONFIG REQUIRED)
endif()

add_executable(strdict-example my_map.cc)
target_link_libraries(strdict-example PRIVATE strdict::entries)
