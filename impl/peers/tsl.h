// tsl::ordered_map: entries in order and a Robin Hood index. Erasing shifts every later entry.
// The entries are in a vector, which its manual offers for speed, in place of the default deque.
#pragma once

#include <tsl/ordered_map.h>

#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "strdict/impl/peers/stl_dict.h"

namespace strdict {

template <Key K>
using TslOrderedDict =
    StlDict<tsl::ordered_map<K, Value, KeyHash, std::equal_to<K>,
                             std::allocator<std::pair<K, Value>>, std::vector<std::pair<K, Value>>>,
            Order::kInsertion, EraseTime::kLinear>;

}  // namespace strdict
