// Real data, as the scripts store it for the measuring program. Ids are places in `strings`.
#pragma once

#include <cstdint>
#include <string>

#include "strdict/benchmarks/harness/inputs/text_list.h"

namespace strdict {

inline constexpr std::uint32_t kNotAString = 0xFFFFFFFF;

struct Corpus {
  TextList strings;
  Ids texts;   // For the string suite.
  Ids tokens;  // For the others, in order and with repeats.

  Ids record_ends;
  Ids field_keys;
  Ids field_values;  // `kNotAString` for a number, a list and the like.

  Ids code_ends;  // Two for each code object: the end of its names, then of its constants.
  Ids code_strings;
};

// Throws std::runtime_error if the file is not a whole corpus. Records and code objects are most of
// a file, and are read only `with_structure`.
Corpus read_corpus(const std::string& path, bool with_structure);

}  // namespace strdict
