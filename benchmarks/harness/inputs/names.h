// Keys and tokens: generated identifiers, or a corpus's own.
#pragma once

#include <cstddef>

#include "strdict/benchmarks/harness/inputs/corpus.h"
#include "strdict/benchmarks/harness/inputs/random.h"
#include "strdict/benchmarks/harness/inputs/text_list.h"

namespace strdict {

// All different: 6 to 24 code points, 15 at the median, 3% of them not ASCII.
TextList generate_names(std::size_t count, Random& random);

// The corpus's different tokens, in order of first use.
Ids distinct_tokens(const Corpus& corpus);

// The texts of `ids`, then as many more as it takes to have `count`: the same with _1, _2 and so on
// appended. All different.
TextList extend_names(const Corpus& corpus, const Ids& ids, std::size_t count);

// `count` records shaped like parsed JSON and like programs' objects. A third are empty, the rest
// have one of a few key sets with a median of 5 keys, and two thirds of the strings are repeats.
Corpus generate_records(std::size_t count, Random& random);

}  // namespace strdict
