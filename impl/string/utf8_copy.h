// UTF-8 that keeps a fixed-width copy once indexed; index/copy.h has the layout.
#pragma once

#include "strdict/impl/string/index/copy.h"
#include "strdict/impl/string/utf8_indexed.h"

namespace strdict {

using Utf8Copy = Utf8Indexed<CopyIndex>;

static_assert(CountedString<Utf8Copy>);

}  // namespace strdict
