// Awkward texts for the conformance scripts.
#pragma once

#include <cstddef>
#include <string>

#include "strdict/benchmarks/harness/inputs/random.h"

namespace strdict::conformance {

// Valid UTF-8 from a few code points, NUL and those at the edges of each width among them, with a
// length that is often near a block boundary.
std::string awkward_text(Random& random);

// The same with a bad sequence added or a byte dropped, which usually makes it malformed.
std::string damaged_text(Random& random);

}  // namespace strdict::conformance
