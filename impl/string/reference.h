// The naive string that every other is checked against: a std::u32string.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "strdict/impl/base/hash.h"
#include "strdict/impl/base/utf8.h"
#include "strdict/impl/string/concept.h"

namespace strdict {

class ReferenceString {
 public:
  static std::optional<ReferenceString> from_utf8(std::string_view bytes) {
    if (utf8::first_bad_byte(bytes) != utf8::kValid) return std::nullopt;
    std::u32string points;
    points.reserve(bytes.size());
    utf8::for_each(bytes, [&](char32_t point) { points.push_back(point); });
    return ReferenceString(std::move(points));
  }

  std::size_t length() const { return points_.size(); }
  char32_t at(std::size_t position) const { return points_.at(position); }

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (const char32_t point : points_) visit(point);
  }

  ReferenceString slice(std::size_t begin, std::size_t end) const {
    return ReferenceString(points_.substr(begin, end - begin));
  }
  ReferenceString concat(const ReferenceString& other) const {
    return ReferenceString(points_ + other.points_);
  }
  std::size_t find(const ReferenceString& needle, std::size_t from) const {
    return points_.find(needle.points_, from);
  }
  int compare(const ReferenceString& other) const { return points_.compare(other.points_); }

  void append_utf8(std::string& out) const {
    for (const char32_t point : points_) utf8::append(point, out);
  }

  std::uint64_t hash() const {
    return hash_bytes(points_.data(), points_.size() * sizeof(char32_t));
  }
  bool operator==(const ReferenceString&) const = default;

 private:
  explicit ReferenceString(std::u32string points) : points_(std::move(points)) {}

  std::u32string points_;
};

}  // namespace strdict
