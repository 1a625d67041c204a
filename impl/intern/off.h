// No interning: every call builds a string of its own, and equality reads the text.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "strdict/impl/string/concept.h"

namespace strdict {

template <String S>
class NoInterning {
 public:
  using Key = S;
  static constexpr bool kCanonical = false;
  static constexpr bool kReclaims = true;

  Key intern(std::string_view utf8) { return S::from_utf8(utf8).value(); }
  void append_text(const Key& key, std::string& out) const { key.append_utf8(out); }
  std::size_t size() const { return 0; }
};

}  // namespace strdict
