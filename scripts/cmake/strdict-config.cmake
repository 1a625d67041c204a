# find_package(strdict) gives strdict::impl, strdict::harness and strdict::entries.
include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
