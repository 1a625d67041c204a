// UTF-8 with no index; index/scan.h has the layout.
#pragma once

#include "strdict/impl/string/index/scan.h"
#include "strdict/impl/string/utf8_indexed.h"

namespace strdict {

using Utf8Scan = Utf8Indexed<ScanIndex>;

static_assert(CountedString<Utf8Scan>);

}  // namespace strdict
