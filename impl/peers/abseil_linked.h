// Abseil's ordered map: a linked list of entries, and a SwissTable of pointers into it.
#pragma once

#include <absl/container/linked_hash_map.h>

#include "strdict/impl/peers/stl_dict.h"

namespace strdict {

template <Key K>
using AbslLinkedDict = StlDict<absl::linked_hash_map<K, Value, KeyHash>, Order::kInsertion>;

}  // namespace strdict
