// The body of utf8_fuzz.cc and of its seeded twin in utf8_agreement_test.cc: for any bytes, the
// vector code must agree with the scalar code, with ICU and with simdutf, where those are present.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#ifdef STRDICT_HAVE_ICU
#include <unicode/utf8.h>
#endif
#ifdef STRDICT_HAVE_SIMDUTF
#include <simdutf.h>
#endif

#include "strdict/impl/base/hash.h"
#include "strdict/impl/base/utf8.h"
#include "strdict/impl/string/blocked.h"
#include "strdict/impl/string/utf8_copy.h"
#include "strdict/impl/string/utf8_crumbs.h"
#include "strdict/impl/string/utf8_planes.h"
#include "strdict/impl/string/utf8_pypy.h"

namespace strdict::agreement {

// Each function names the first thing that disagrees, or returns null.

inline const char* check_verdict(std::string_view bytes, std::size_t first_bad_byte) {
#ifdef STRDICT_HAVE_ICU
  std::size_t by_icu = utf8::kValid;
  for (std::size_t next = 0; next < bytes.size() && by_icu == utf8::kValid;) {
    const std::size_t start = next;
    UChar32 point = 0;
    U8_NEXT(utf8::bytes_of(bytes), next, bytes.size(), point);
    if (point < 0) by_icu = start;
  }
  if (by_icu != first_bad_byte) return "ICU's verdict";
#endif
#ifdef STRDICT_HAVE_SIMDUTF
  const simdutf::result result = simdutf::validate_utf8_with_errors(bytes.data(), bytes.size());
  const std::size_t by_simdutf = result.error == simdutf::SUCCESS ? utf8::kValid : result.count;
  if (by_simdutf != first_bad_byte) return "simdutf's verdict";
#endif
  return utf8::first_bad_byte(bytes) == first_bad_byte ? nullptr : "the scalar verdict";
}

template <String S>
bool holds(const S& text, std::u32string_view points) {
  std::u32string visited;
  text.for_each([&visited](char32_t point) { visited.push_back(point); });
  if (visited != points || text.length() != points.size()) return false;
  for (std::size_t position = 0; position < points.size(); ++position) {
    if (text.at(position) != points[position]) return false;
  }
  return true;
}

// Slices and joins build their indexes by other paths than decoding does.
template <String S>
const char* check_design(std::string_view bytes, const std::optional<std::u32string>& expected) {
  const std::optional<S> text = S::from_utf8(bytes);
  if (text.has_value() != expected.has_value()) return "whether the text is valid";
  if (!text) return nullptr;
  const std::u32string_view points = *expected;
  if (!holds(*text, points)) return "the code points";
  std::string encoded;
  text->append_utf8(encoded);
  if (encoded != bytes) return "the encoding";

  const std::uint64_t seed = hash_bytes(bytes);
  const std::size_t cut = seed % (points.size() + 1);
  const S left = text->slice(0, cut);
  const S right = text->slice(cut, points.size());
  if (!holds(left, points.substr(0, cut)) || !holds(right, points.substr(cut))) return "a slice";
  const S joined = left.concat(right);
  if (!holds(joined, points) || joined != *text || joined.hash() != text->hash()) return "a join";
  if ((left.compare(right) < 0) != (points.substr(0, cut) < points.substr(cut))) return "the order";

  const std::size_t from = (seed >> 32) % (points.size() + 1);
  const std::u32string_view needle = points.substr(cut, seed >> 61);
  const std::size_t found = text->find(text->slice(cut, cut + needle.size()), from);
  return found == points.find(needle, from) ? nullptr : "a search";
}

inline const char* check(std::string_view bytes) {
  std::size_t first_bad_byte = 0;
  const bool accepted = Utf8Planes::from_utf8(bytes, first_bad_byte).has_value();
  if (accepted != (first_bad_byte == utf8::kValid)) return "the fused pass's verdict";
  if (const char* problem = check_verdict(bytes, first_bad_byte)) return problem;

  std::optional<std::u32string> points;
  if (accepted) {
    points.emplace();
    utf8::for_each(bytes, [&points](char32_t point) { points->push_back(point); });
  }
  for (const auto check_one :
       {check_design<Utf8Planes>, check_design<Utf8Pypy>, check_design<Utf8Crumbs>,
        check_design<Utf8Copy>, check_design<BlockedString>}) {
    if (const char* problem = check_one(bytes, points)) return problem;
  }
  return nullptr;
}

}  // namespace strdict::agreement
