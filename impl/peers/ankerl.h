// unordered_dense: a vector of entries and a Robin Hood index. Erasing moves the last entry into
// the gap, so insertion order lasts only until the first erase.
#pragma once

#include <ankerl/unordered_dense.h>

#include "strdict/impl/peers/stl_dict.h"

namespace strdict {

template <Key K>
using AnkerlDenseDict = StlDict<ankerl::unordered_dense::map<K, Value, KeyHash>>;

}  // namespace strdict
