# One flag set for everything that is timed, whatever the build type. Gives:
#   isa_flags, sanitizer_flags, measured_flags, gcc_flags    lists of compiler options
#   recorded_flags                                           the text for the run's manifest
#   cpu_features                                             what the instruction set asks of the CPU
set(isa_flags -march=${STRDICT_ISA})
if(STRDICT_ISA MATCHES "^x86-64-v[34]$")
  # Without these two, which the levels leave out, Highway falls back to 128-bit vectors.
  list(APPEND isa_flags -maes -mpclmul)
endif()

# Alignment stops code placement from passing for a difference between designs. Abseil seeds its
# hash from an address, which varies between processes only in a position-independent program.
set(measured_flags ${STRDICT_OPTIMIZATION} ${isa_flags} -falign-functions=64 -falign-loops=64 -fPIE)

# CPython is built with -O3, where GCC vectorises its plain copying and scanning loops. At -O2 it
# would leave the models' loops scalar, and flatter every design with explicit SIMD.
set(gcc_flags -fvect-cost-model=dynamic)
# GCC stops inlining when a file has grown by 40%, so an entry's code would depend on its neighbours.
list(APPEND gcc_flags --param=inline-unit-growth=1000)

if(STRDICT_SANITIZE)
  # Abseil's tables must keep the layout of its compiled library.
  set(sanitizer_flags -fsanitize=address,undefined -fno-sanitize-recover=all -DNDEBUG_SANITIZER)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # With these, GCC cannot compile Abseil's constant tests of function pointers.
    list(APPEND sanitizer_flags -fno-sanitize=null,nonnull-attribute,returns-nonnull-attribute)
  endif()
  list(APPEND measured_flags ${sanitizer_flags})
else()
  set(sanitizer_flags "")
  list(APPEND measured_flags -DNDEBUG)
endif()

separate_arguments(recorded_flags UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
list(FILTER recorded_flags EXCLUDE REGEX "/")  # A run folder holds no path.
list(APPEND recorded_flags ${measured_flags})
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  list(APPEND recorded_flags ${gcc_flags})
endif()
list(JOIN recorded_flags " " recorded_flags)

execute_process(
  COMMAND "${CMAKE_CXX_COMPILER}" ${isa_flags} -dM -E -x c++ /dev/null
  OUTPUT_VARIABLE isa_macros
  ERROR_VARIABLE isa_error
  RESULT_VARIABLE isa_status)
if(NOT isa_status EQUAL 0)
  message(FATAL_ERROR "The compiler refuses STRDICT_ISA=${STRDICT_ISA}:\n${isa_error}")
endif()
set(cpu_features "")
foreach(feature sse3 ssse3 sse4.1 sse4.2 popcnt aes pclmul avx avx2 fma bmi bmi2 gfni vpclmulqdq
        avx512f avx512bw avx512cd avx512dq avx512vl avx512vbmi avx512vbmi2 avx512vnni
        avx512bitalg avx512vpopcntdq)
  string(TOUPPER "__${feature}__" macro)
  string(REPLACE "." "_" macro "${macro}")
  if(isa_macros MATCHES "#define ${macro} ")
    list(APPEND cpu_features ${feature})
  endif()
endforeach()
