// The naive interner that every other is checked against: a key is a copy of its text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "strdict/impl/base/hash.h"
#include "strdict/impl/intern/concept.h"

namespace strdict {

class ReferenceInterner {
 public:
  struct Key {
    std::string text;

    std::uint64_t hash() const { return hash_bytes(text); }
    bool operator==(const Key&) const = default;
  };

  static constexpr bool kCanonical = false;
  static constexpr bool kReclaims = true;

  static Key intern(std::string_view utf8) { return {std::string(utf8)}; }
  static void append_text(const Key& key, std::string& out) { out += key.text; }
  static std::size_t size() { return 0; }
};

}  // namespace strdict
