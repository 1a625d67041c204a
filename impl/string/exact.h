// FixedWidth with the header sizes and hashes of particular CPython releases.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "strdict/impl/base/python_hash.h"
#include "strdict/impl/string/fixed_width.h"

namespace strdict::python {

// 2.7's str holds bytes. Give it text whose code points are those bytes.
struct Str27Spec : Pep393Spec {
  static constexpr std::size_t kAsciiHeaderBytes = 36;
  static constexpr std::size_t kHeaderBytes = 36;
  static constexpr bool kSharedCharactersCarryUtf8 = false;

  static std::uint64_t hash(std::string_view stored) {
    return multiplicative_hash(stored, hash_secret);
  }
};

// 3.5 and 3.6.
struct Str35Spec : Pep393Spec {
  static constexpr std::size_t kAsciiHeaderBytes = 48;
  static constexpr std::size_t kHeaderBytes = 72;
  static constexpr bool kSharedCharactersCarryUtf8 = false;

  static std::uint64_t hash(std::string_view stored) { return sip_hash<2, 4>(stored, hash_secret); }
};

struct Str314Spec : Pep393Spec {
  static constexpr bool kSharedCharactersCarryUtf8 = true;

  static std::uint64_t hash(std::string_view stored) { return sip_hash<1, 3>(stored, hash_secret); }
};

// What sys.getsizeof reports. U+0080..U+00FF take two bytes of UTF-8 and a terminator.
template <class Spec>
std::size_t sizeof_str(const FixedWidth<Spec>& text) {
  const bool carries_utf8 =
      Spec::kSharedCharactersCarryUtf8 && text.is_shared() && text.kind() == Kind::kLatin1;
  return text.block_bytes() + (carries_utf8 ? 3 : 0);
}

}  // namespace strdict::python
