# The libraries and programs.

# The .cc files of some folders under benchmarks/, without tests and heaps.
function(strdict_sources out)
  list(TRANSFORM ARGN REPLACE ".+" "benchmarks/\\0/*.cc" OUTPUT_VARIABLE patterns)
  file(GLOB sources RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "_(test|fuzz|preload)\\.cc$")
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

function(strdict_library name)
  add_library(strdict_${name} ${ARGN})
  add_library(strdict::${name} ALIAS strdict_${name})
  set_target_properties(strdict_${name} PROPERTIES EXPORT_NAME ${name})
endfunction()

# Headers are spelled strdict/impl/... whatever the checkout's folder is called.
set(include_root "${PROJECT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${include_root}/strdict")
foreach(folder impl benchmarks)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${include_root}/strdict/${folder}" SYMBOLIC)
endforeach()

strdict_library(impl INTERFACE)
target_compile_features(strdict_impl INTERFACE cxx_std_23)
target_include_directories(strdict_impl INTERFACE "$<BUILD_INTERFACE:${include_root}>"
                                                  $<INSTALL_INTERFACE:include>)
target_link_libraries(
  strdict_impl INTERFACE hwy::hwy strdict::xxhash absl::flat_hash_map absl::flat_hash_set
                         absl::hash absl::strings)
if(hwy_VERSION VERSION_LESS 1.1)
  # Otherwise Highway 1.0.3 stops with an #error when compiled for a recent AVX-512 CPU.
  target_compile_definitions(strdict_impl INTERFACE HWY_WANT_AVX3_DL)
endif()
if(absl_VERSION VERSION_LESS 20240116)
  # Debian 12's Abseil includes <ciso646>, which warns in every file.
  target_compile_options(strdict_impl INTERFACE -Wno-cpp)
endif()

# Compiled without the instruction set's flags. Nothing calls it, so the linker is told to keep it.
strdict_library(cpu_check STATIC benchmarks/startup/cpu_check.cc)
list(TRANSFORM cpu_features REPLACE ".+" "STRDICT_NEED(\"\\0\")" OUTPUT_VARIABLE cpu_needs)
list(JOIN cpu_needs "" cpu_needs)
file(CONFIGURE OUTPUT "${include_root}/strdict/cpu_needs.inc" CONTENT "${cpu_needs}\n")
target_include_directories(strdict_cpu_check PRIVATE "${include_root}")
target_compile_definitions(strdict_cpu_check PRIVATE STRDICT_ISA="${STRDICT_ISA}")
target_compile_options(strdict_cpu_check PRIVATE -fPIE)
target_link_options(strdict_cpu_check INTERFACE LINKER:--undefined=strdict_check_cpu)

strdict_library(flags INTERFACE)
target_compile_options(strdict_flags INTERFACE ${measured_flags}
                                               "$<$<CXX_COMPILER_ID:GNU>:${gcc_flags}>")
target_link_options(strdict_flags INTERFACE -pie LINKER:--as-needed ${sanitizer_flags})
target_link_libraries(strdict_flags INTERFACE strdict::cpu_check)

strdict_sources(sources harness harness/heap harness/inputs conformance workloads)
strdict_library(harness STATIC ${sources})
target_link_libraries(strdict_harness PUBLIC strdict::impl strdict::flags benchmark::benchmark
                                             nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
list(JOIN library_versions "," recorded_libraries)
set_property(SOURCE benchmarks/harness/build_info.cc PROPERTY COMPILE_DEFINITIONS
             STRDICT_FLAGS="${recorded_flags}" STRDICT_LIBRARIES="${recorded_libraries}")

strdict_sources(sources entries)
list(TRANSFORM absent_entries PREPEND benchmarks/entries/)
list(REMOVE_ITEM sources ${absent_entries})
strdict_library(entries STATIC ${sources})
target_link_libraries(strdict_entries PUBLIC strdict::harness
                      PRIVATE $<BUILD_INTERFACE:strdict_peers>)
foreach(runtime IN LISTS peer_runtimes)
  target_link_libraries(strdict_entries INTERFACE "$<INSTALL_INTERFACE:${runtime}>")
endforeach()

# The heaps that the measuring program is started under. They run before the CPU check and replace
# malloc, so they get no instruction set, no sanitizer, and no rewriting of one call into another.
foreach(heap mimalloc counting)
  add_library(strdict_${heap} SHARED benchmarks/harness/heap/${heap}_preload.cc)
  target_compile_features(strdict_${heap} PRIVATE cxx_std_23)
  target_compile_options(strdict_${heap} PRIVATE -O2 -DNDEBUG -fno-builtin)
  target_include_directories(strdict_${heap} PRIVATE "${include_root}")
  target_link_libraries(strdict_${heap} PRIVATE ${CMAKE_DL_LIBS})
endforeach()
target_link_libraries(strdict_mimalloc PRIVATE mimalloc)

add_executable(strdict-bench benchmarks/main.cc)
target_link_libraries(strdict-bench PRIVATE strdict::entries)
add_dependencies(strdict-bench strdict_mimalloc strdict_counting)

strdict_sources(sources inspect)
add_executable(strdict-inspect ${sources})
target_link_libraries(strdict-inspect PRIVATE strdict::impl strdict::flags
                                              nlohmann_json::nlohmann_json)

# A project that pulls strdict in compiles only what it links.
if(NOT PROJECT_IS_TOP_LEVEL)
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL TRUE)
endif()
