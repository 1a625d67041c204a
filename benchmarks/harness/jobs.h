// What the scripts ask of the measuring program, as JSON. benchmarks/README.md has the protocol.
#pragma once

#include <iosfwd>

#include "strdict/benchmarks/harness/registry.h"

namespace strdict {

// Reads one job and writes its messages. Throws for a job that is malformed or cannot be started.
void run_job(const Registry& registry, std::istream& in, std::ostream& out);

}  // namespace strdict
