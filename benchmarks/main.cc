#include "strdict/benchmarks/entries/builtin.h"

int main(int argc, char** argv) {
  strdict::Registry registry;
  strdict::add_builtin(registry);
  return strdict::run(registry, argc, argv);
}
