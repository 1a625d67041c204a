// The interface that every string design shares. Positions count code points.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "strdict/impl/base/counted.h"
#include "strdict/impl/base/key.h"

namespace strdict {

inline constexpr std::size_t kNotFound = std::string_view::npos;

template <class S>
concept String = Key<S> && requires(const S& text, std::string_view bytes, std::size_t position,
                                    std::string& out, void (*visit)(char32_t)) {
  // Empty for malformed UTF-8 and for surrogates. Reads nothing outside `bytes`.
  { S::from_utf8(bytes) } -> std::same_as<std::optional<S>>;
  { text.length() } -> std::same_as<std::size_t>;
  // Needs position < length().
  { text.at(position) } -> std::same_as<char32_t>;
  text.for_each(visit);
  // slice(begin, end) needs begin <= end <= length().
  { text.slice(position, position) } -> std::same_as<S>;
  { text.concat(text) } -> std::same_as<S>;
  // find(needle, from) needs from <= length(), and gives the first match there or later, or
  // `kNotFound`. An empty needle matches at `from`.
  { text.find(text, position) } -> std::same_as<std::size_t>;
  // Negative, zero or positive, in code point order.
  { text.compare(text) } -> std::same_as<int>;
  text.append_utf8(out);
};

// A string that a reclaiming pool can hold: it shows its count and has room for the pool's number.
// `counted_header()` is null for a moved-from string.
template <class S>
concept CountedString = String<S> && requires(const S& text) {
  { text.counted_header() } -> std::same_as<CountedHeader*>;
};

}  // namespace strdict
