#include "strdict/benchmarks/harness/run.h"

#include <exception>
#include <iostream>
#include <string_view>

#include "strdict/benchmarks/harness/jobs.h"
#include "strdict/benchmarks/harness/runner.h"

namespace strdict {

int run(const Registry& registry, int argc, char** argv) {
  try {
    if (argc != 2 || std::string_view(argv[1]) != "--strdict_job") {
      return run_by_hand(registry, argc, argv);
    }
    run_job(registry, std::cin, std::cout);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}

}  // namespace strdict
