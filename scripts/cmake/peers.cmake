# The optional libraries. Gives:
#   strdict_peers        a target with each one found, and STRDICT_HAVE_<NAME> defined for it
#   absent_entries       the files of benchmarks/entries that cannot be built
#   library_versions     name=version of every library, for the run's manifest
find_package(mimalloc CONFIG REQUIRED)
find_package(simdutf CONFIG QUIET)
find_package(ICU QUIET COMPONENTS uc)
find_package(unordered_dense CONFIG QUIET)
find_package(tsl-ordered-map CONFIG QUIET)
find_package(Python3 3.11 QUIET COMPONENTS Interpreter Development.Embed)
find_path(STRDICT_BOOST_INCLUDE boost/unordered/unordered_flat_map.hpp)

# Joins with dots the numbers that a header defines under the names matching `macros`.
function(strdict_header_version out header macros)
  file(STRINGS "${header}" lines REGEX "^#define +${macros} ")
  list(TRANSFORM lines REPLACE "^#define +[A-Z_]+ +\"?([0-9_]+).*" "\\1")
  list(JOIN lines "." version)
  string(REPLACE "_" "." version "${version}")
  set(${out} "${version}" PARENT_SCOPE)
endfunction()

strdict_header_version(xxhash_version "${STRDICT_XXHASH_INCLUDE}/xxhash.h"
                       "XXH_VERSION_(MAJOR|MINOR|RELEASE)")
set(library_versions
    abseil=${absl_VERSION} benchmark=${benchmark_VERSION} highway=${hwy_VERSION}
    mimalloc=${mimalloc_VERSION} xxhash=${xxhash_version})
set(absent_entries "")
add_library(strdict_peers INTERFACE)

# FOUND names a variable. RUNTIME is the library's file, which is exported by path so that a
# user's program links the very release that the entries were compiled against.
function(strdict_peer name)
  cmake_parse_arguments(PARSE_ARGV 1 peer "" "FOUND;VERSION;TARGET;RUNTIME" "ENTRIES")
  if(NOT ${peer_FOUND})
    message(STATUS "strdict: leaving out ${peer_ENTRIES}: the library is absent")
    set(absent_entries ${absent_entries} ${peer_ENTRIES} PARENT_SCOPE)
    return()
  endif()
  target_compile_definitions(strdict_peers INTERFACE STRDICT_HAVE_${name})
  target_link_libraries(strdict_peers INTERFACE ${peer_TARGET})
  set(library_versions ${library_versions} ${peer_VERSION} PARENT_SCOPE)
  set(peer_runtimes ${peer_runtimes} ${peer_RUNTIME} PARENT_SCOPE)
endfunction()

if(simdutf_FOUND)
  get_target_property(simdutf_file simdutf::simdutf LOCATION)
endif()
if(STRDICT_BOOST_INCLUDE)
  strdict_header_version(boost_version "${STRDICT_BOOST_INCLUDE}/boost/version.hpp"
                         BOOST_LIB_VERSION)
  target_include_directories(strdict_peers SYSTEM INTERFACE "${STRDICT_BOOST_INCLUDE}")
endif()
if(TARGET absl::linked_hash_map)
  set(absl_linked_found TRUE)
endif()

strdict_peer(SIMDUTF FOUND simdutf_FOUND VERSION simdutf=${simdutf_VERSION}
             TARGET simdutf::simdutf RUNTIME "${simdutf_file}" ENTRIES simdutf.cc)
strdict_peer(ICU FOUND ICU_FOUND VERSION icu=${ICU_VERSION}
             TARGET ICU::uc RUNTIME "${ICU_UC_LIBRARY}" ENTRIES icu.cc icu_stacks.cc)
strdict_peer(BOOST FOUND STRDICT_BOOST_INCLUDE VERSION boost=${boost_version} ENTRIES boost.cc)
strdict_peer(ANKERL FOUND unordered_dense_FOUND VERSION unordered_dense=${unordered_dense_VERSION}
             TARGET unordered_dense::unordered_dense ENTRIES ankerl.cc)
strdict_peer(TSL FOUND tsl-ordered-map_FOUND VERSION tsl-ordered-map=${tsl-ordered-map_VERSION}
             TARGET tsl::ordered_map ENTRIES tsl.cc)
strdict_peer(ABSL_LINKED FOUND absl_linked_found
             TARGET absl::linked_hash_map ENTRIES abseil_linked.cc)
strdict_peer(LIBPYTHON FOUND Python3_Development.Embed_FOUND VERSION python=${Python3_VERSION}
             TARGET Python3::Python RUNTIME "${Python3_LIBRARIES}" ENTRIES libpython.cc)
