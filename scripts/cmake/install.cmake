# What `cmake --install` and CPack lay out. Every part finds the others by a relative path.
include(CMakePackageConfigHelpers)

set(package_dir lib/cmake/strdict)
set(python_dir share/strdict/strdict_tools)
set(staging "${PROJECT_BINARY_DIR}/staging")

# One column, counted from 1, of the rows of scripts/packages.txt whose start matches `rows`.
function(strdict_package_column out rows column separator)
  file(STRINGS scripts/packages.txt values REGEX "^${rows} ")
  list(TRANSFORM values REPLACE "^([^ ]+) +([^ ]+) +([^ ]+) +([^ ]+)$" "\\${column}")
  list(JOIN values "${separator}" values)
  set(${out} "${values}" PARENT_SCOPE)
endfunction()

install(TARGETS strdict_impl strdict_flags strdict_cpu_check strdict_harness strdict_entries
        EXPORT strdict ARCHIVE DESTINATION lib)
install(TARGETS strdict-bench strdict-inspect strdict_mimalloc strdict_counting
        RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY impl benchmarks DESTINATION include/strdict FILES_MATCHING PATTERN "*.h"
        REGEX "/(example|inspect|planted|startup)$" EXCLUDE)
install(DIRECTORY benchmarks/example DESTINATION share/strdict)

install(EXPORT strdict NAMESPACE strdict:: FILE targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file("${staging}/strdict-config-version.cmake"
                                 COMPATIBILITY SameMinorVersion)
install(FILES scripts/cmake/strdict-config.cmake scripts/cmake/dependencies.cmake
              "${staging}/strdict-config-version.cmake" DESTINATION ${package_dir})

install(DIRECTORY scripts/strdict_tools/ DESTINATION ${python_dir}
        REGEX "/(__pycache__|testdata|conftest\\.py|[^/]*_test\\.py)$" EXCLUDE)
strdict_package_column(python_modules "always .* module" 4 " ")
configure_file(scripts/cmake/strdict.in "${staging}/strdict" @ONLY)
install(PROGRAMS "${staging}/strdict" DESTINATION bin)

# The commit is read when installing: configuring may have happened many commits ago.
install(CODE "
  execute_process(
    COMMAND [[${Python3_EXECUTABLE}]] -B -c [[import json; from strdict_tools import build
print(json.dumps(build.source_state()))]]
    WORKING_DIRECTORY [[${PROJECT_SOURCE_DIR}/scripts]]
    OUTPUT_FILE [[${staging}/installed.json]] COMMAND_ERROR_IS_FATAL ANY)")
install(FILES "${staging}/installed.json" DESTINATION ${python_dir})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME strdict-${PROJECT_VERSION}-${STRDICT_ISA})
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_PACKAGE_CONTACT "The strdict project")
set(CPACK_PACKAGE_DESCRIPTION "Built for the instruction set ${STRDICT_ISA}.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
strdict_package_column(CPACK_DEBIAN_PACKAGE_DEPENDS always 2 ", ")
strdict_package_column(CPACK_DEBIAN_PACKAGE_RECOMMENDS "(build|peer)" 2 ", ")
include(CPack)
