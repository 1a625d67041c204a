// UTF-8 with PyPy's index; index/pypy.h has the layout.
#pragma once

#include "strdict/impl/string/index/pypy.h"
#include "strdict/impl/string/utf8_indexed.h"

namespace strdict {

using Utf8Pypy = Utf8Indexed<PypyIndex>;

static_assert(CountedString<Utf8Pypy>);

}  // namespace strdict
