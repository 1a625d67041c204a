// {"text": T} asks about one str. {"layouts": T} asks what each string design takes for it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "strdict/impl/string/blocked.h"
#include "strdict/impl/string/exact.h"
#include "strdict/impl/string/ucs4.h"
#include "strdict/impl/string/utf8_copy.h"
#include "strdict/impl/string/utf8_crumbs.h"
#include "strdict/impl/string/utf8_planes.h"
#include "strdict/impl/string/utf8_pypy.h"
#include "strdict/impl/string/utf8_scan.h"

namespace strdict::inspect {

template <class S>
S string_from(const nlohmann::json& text) {
  return S::from_utf8(text.get_ref<const std::string&>()).value();
}

template <class S>
nlohmann::json describe_layout(const char* name, const nlohmann::json& utf8) {
  const S text = string_from<S>(utf8);
  const std::size_t before = text.heap_bytes();
  if (text.length() != 0) {
    [[maybe_unused]] const volatile char32_t point = text.at(text.length() - 1);
  }
  return {{"name", name}, {"bytes", before}, {"bytes_indexed", text.heap_bytes()}};
}

inline nlohmann::json describe_layouts(const nlohmann::json& utf8) {
  return {describe_layout<Pep393>("pep393", utf8),
          describe_layout<Ucs4>("ucs4", utf8),
          describe_layout<Utf8Scan>("utf8-scan", utf8),
          describe_layout<Utf8Pypy>("utf8-pypy", utf8),
          describe_layout<Utf8Crumbs>("utf8-crumbs", utf8),
          describe_layout<Utf8Copy>("utf8-copy", utf8),
          describe_layout<Utf8Planes>("utf8-planes", utf8),
          describe_layout<BlockedString>("blocked", utf8)};
}

template <class Release>
nlohmann::json answer_string(const nlohmann::json& question) {
  if (question.contains("layouts")) return {{"layouts", describe_layouts(question["layouts"])}};
  constexpr std::size_t kBytesShown = 64;
  const auto text = string_from<typename Release::Str>(question.at("text"));
  const auto shown = text.stored_bytes().substr(0, kBytesShown);
  return {{"length", text.length()},
          {"width", text.width()},
          {"sizeof", python::sizeof_str(text)},
          {"hash", static_cast<std::int64_t>(text.hash())},
          {"ascii", text.kind() == Kind::kAscii},
          {"shared", text.is_shared()},
          {"header", text.block_bytes() - (text.length() + 1) * text.width()},
          {"carried_utf8", python::sizeof_str(text) - text.block_bytes()},
          {"first_bytes", std::vector<std::uint8_t>(shown.begin(), shown.end())}};
}

}  // namespace strdict::inspect
