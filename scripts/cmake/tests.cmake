# Each x_test.cc is one program and one CTest test, named after its path: impl-dict-sparse_test.
find_package(GTest CONFIG REQUIRED)

# The designs are tested with their assertions on, at the level that compiles and runs soonest.
add_library(strdict_impl_testing INTERFACE)
target_compile_options(strdict_impl_testing INTERFACE -O1 -UNDEBUG ${isa_flags} ${sanitizer_flags})
target_link_options(strdict_impl_testing INTERFACE LINKER:--as-needed ${sanitizer_flags})
target_link_libraries(strdict_impl_testing INTERFACE strdict::impl strdict_peers)

# Makes a program of each file under `folder` that ends in `suffix`, and lists them in `out`.
function(strdict_programs out folder suffix)
  file(GLOB_RECURSE sources RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS
       "${folder}/*${suffix}.cc")
  set(names "")
  foreach(source IN LISTS sources)
    string(REGEX REPLACE "\\.cc$" "" name "${source}")
    string(REPLACE "/" "-" name "${name}")
    add_executable(${name} "${source}")
    target_link_libraries(${name} PRIVATE ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    list(APPEND names ${name})
  endforeach()
  set(${out} ${names} PARENT_SCOPE)
endfunction()

function(strdict_tests folder)
  strdict_programs(names ${folder} _test ${ARGN} GTest::gmock_main)
  foreach(name IN LISTS names)
    add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
    add_dependencies(strdict-tests ${name})
  endforeach()
endfunction()

add_custom_target(strdict-tests)
strdict_tests(impl strdict_impl_testing)
strdict_tests(benchmarks strdict::entries strdict_peers)

strdict_sources(sources planted)
add_executable(strdict-planted ${sources})
target_link_libraries(strdict-planted PRIVATE strdict::entries)
add_subdirectory(benchmarks/example)

if(STRDICT_FUZZ)
  add_library(strdict_fuzzing INTERFACE)
  target_compile_options(strdict_fuzzing INTERFACE
    -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_link_options(strdict_fuzzing INTERFACE -fsanitize=fuzzer,address,undefined)
  strdict_programs(fuzzers impl _fuzz strdict_impl_testing strdict_fuzzing)
  add_custom_target(strdict-fuzzers DEPENDS ${fuzzers})
endif()
