// Four bytes for every code point, as in CPython's wide builds before 3.3. It differs from Pep393
// in that alone: no test of the width on a read, no narrowing of a slice, and no ASCII form.
#pragma once

#include "strdict/impl/string/fixed_width.h"

namespace strdict {

struct Ucs4Spec : Pep393Spec {
  static constexpr Kind kNarrowest = Kind::kUcs4;
};

using Ucs4 = FixedWidth<Ucs4Spec>;

}  // namespace strdict
