// Ends a program with a message when the CPU lacks the instructions that it was built for.
//
// The check runs from .preinit_array, before every static initialiser, those of shared libraries
// included: they can call the program's copies of inline functions. For the same reason this file
// is compiled for the plainest CPU and calls only the C library.
#include <unistd.h>

#include <cstdio>

extern "C" void strdict_check_cpu() {
  // The build writes one STRDICT_NEED("avx2") for each feature of the instruction set.
#define STRDICT_NEED(feature)                                                                  \
  __builtin_cpu_init();                                                                        \
  if (!__builtin_cpu_supports(feature)) {                                                      \
    dprintf(STDERR_FILENO,                                                                     \
            "strdict: this program was built for the instruction set %s, and this CPU lacks "  \
            "%s. Use a package for a lower level, or build strdict afresh on this machine.\n", \
            STRDICT_ISA, feature);                                                             \
    _exit(2);                                                                                  \
  }
#include "strdict/cpu_needs.inc"
}

[[gnu::used, gnu::section(".preinit_array")]] static void (*const kFirst)() = strdict_check_cpu;
