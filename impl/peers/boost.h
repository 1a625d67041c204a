// Boost's flat map: groups of 15 entries, with a byte of hash for each and a byte of overflow bits.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "strdict/impl/peers/stl_dict.h"

namespace strdict {

template <Key K>
using BoostFlatDict = StlDict<boost::unordered_flat_map<K, Value, KeyHash>>;

}  // namespace strdict
