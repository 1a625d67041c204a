// UTF-8 with Swift-style breadcrumbs; index/crumbs.h has the layout.
#pragma once

#include "strdict/impl/string/index/crumbs.h"
#include "strdict/impl/string/utf8_indexed.h"

namespace strdict {

using Utf8Crumbs = Utf8Indexed<CrumbsIndex>;

static_assert(CountedString<Utf8Crumbs>);

}  // namespace strdict
