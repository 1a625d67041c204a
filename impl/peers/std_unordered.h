// The standard library's table: a node for each entry, chained from buckets.
#pragma once

#include <unordered_map>

#include "strdict/impl/peers/stl_dict.h"

namespace strdict {

template <Key K>
using StdUnorderedDict = StlDict<std::unordered_map<K, Value, KeyHash>>;

}  // namespace strdict
