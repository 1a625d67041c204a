// CPython's tables as templates over the key alone, which is how registrations take them.
#pragma once

#include "strdict/impl/dict/compact.h"
#include "strdict/impl/dict/sparse.h"

namespace strdict {

template <class K>
using Sparse27 = SparseDict<K, Python27>;
template <class K>
using Sparse35 = SparseDict<K, Python35>;
template <class K>
using Compact36 = CompactDict<K, Python36>;
template <class K>
using Compact314 = CompactDict<K, Python314>;

}  // namespace strdict
