// The conformance suite for strings. Only a thin wrapper is compiled for each design.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "strdict/impl/string/concept.h"

namespace strdict::conformance {

// Arguments are always of the same design as the object.
class AnyString {
 public:
  using Pointer = std::unique_ptr<AnyString>;

  virtual ~AnyString() = default;
  virtual Pointer copy() const = 0;
  virtual std::size_t length() const = 0;
  virtual char32_t at(std::size_t position) const = 0;
  virtual std::u32string code_points() const = 0;
  virtual Pointer slice(std::size_t begin, std::size_t end) const = 0;
  virtual Pointer concat(const AnyString& other) const = 0;
  virtual std::size_t find(const AnyString& needle, std::size_t from) const = 0;
  virtual int compare(const AnyString& other) const = 0;
  virtual bool equals(const AnyString& other) const = 0;
  virtual std::uint64_t hash() const = 0;
  virtual void append_utf8(std::string& out) const = 0;
};

template <String S>
class StringOf final : public AnyString {
 public:
  explicit StringOf(S text) : text_(std::move(text)) {}

  static Pointer from_utf8(std::string_view bytes) {
    auto text = S::from_utf8(bytes);
    return text ? wrap(std::move(*text)) : nullptr;
  }

  Pointer copy() const override { return wrap(text_); }
  std::size_t length() const override { return text_.length(); }
  char32_t at(std::size_t position) const override { return text_.at(position); }
  std::u32string code_points() const override {
    std::u32string points;
    text_.for_each([&points](char32_t point) { points.push_back(point); });
    return points;
  }
  Pointer slice(std::size_t begin, std::size_t end) const override {
    return wrap(text_.slice(begin, end));
  }
  Pointer concat(const AnyString& other) const override {
    return wrap(text_.concat(inside(other)));
  }
  std::size_t find(const AnyString& needle, std::size_t from) const override {
    return text_.find(inside(needle), from);
  }
  int compare(const AnyString& other) const override { return text_.compare(inside(other)); }
  bool equals(const AnyString& other) const override { return text_ == inside(other); }
  std::uint64_t hash() const override { return text_.hash(); }
  void append_utf8(std::string& out) const override { text_.append_utf8(out); }

 private:
  static Pointer wrap(S text) { return std::make_unique<StringOf>(std::move(text)); }
  static const S& inside(const AnyString& any) { return static_cast<const StringOf&>(any).text_; }

  S text_;
};

using StringDecoder = AnyString::Pointer (*)(std::string_view);

std::optional<std::string> check_string(StringDecoder from_utf8, std::uint64_t seed);

template <String S>
std::optional<std::string> check_string(std::uint64_t seed) {
  return check_string(StringOf<S>::from_utf8, seed);
}

}  // namespace strdict::conformance
