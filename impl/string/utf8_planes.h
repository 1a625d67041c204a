// UTF-8 indexed by length planes; index/planes.h has the layout.
#pragma once

#include "strdict/impl/string/index/planes.h"
#include "strdict/impl/string/utf8_indexed.h"

namespace strdict {

using Utf8Planes = Utf8Indexed<PlanesIndex>;

static_assert(CountedString<Utf8Planes>);

}  // namespace strdict
