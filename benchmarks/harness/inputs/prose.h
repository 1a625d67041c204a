// Strings for the string suite: generated in several scripts, or taken from a corpus.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "strdict/benchmarks/harness/input.h"
#include "strdict/benchmarks/harness/inputs/random.h"
#include "strdict/benchmarks/harness/inputs/text_list.h"
#include "strdict/benchmarks/harness/registry.h"

namespace strdict {

std::vector<DataSet> prose_generators();

std::size_t count_code_points(std::string_view text);

// At least `least_strings` strings of the requested size, and enough to hold `least_points`.
TextList make_prose(const InputRequest& request, std::size_t least_strings,
                    std::size_t least_points, Random& random);

}  // namespace strdict
