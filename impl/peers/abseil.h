// Abseil's SwissTable: entries in a flat array, found through a byte of hash for each.
#pragma once

#include <absl/container/flat_hash_map.h>

#include "strdict/impl/peers/stl_dict.h"

namespace strdict {

template <Key K>
using AbslFlatDict = StlDict<absl::flat_hash_map<K, Value, KeyHash>>;

}  // namespace strdict
