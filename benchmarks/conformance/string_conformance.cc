#include "strdict/benchmarks/conformance/string_conformance.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_cat.h>

#include <array>
#include <vector>

#include "strdict/benchmarks/conformance/replay.h"
#include "strdict/benchmarks/conformance/texts.h"
#include "strdict/impl/string/reference.h"

namespace strdict::conformance {
namespace {

enum Code : std::uint8_t {
  kDecode,
  kCopy,
  kSlice,
  kConcat,
  kLength,
  kAt,
  kEveryAt,
  kForEach,
  kEncode,
  kFind,
  kFindPiece,
  kCompare,
  kHash,
  kCodes
};

constexpr std::size_t kVariables = 3;
constexpr std::size_t kLongestConcat = 5000;

std::string listed(const std::u32string& points) {
  std::string list = "[";
  for (const char32_t point : points) absl::StrAppend(&list, " ", absl::Hex(std::uint32_t{point}));
  return list + " ]";
}

// A few variables of one design, all empty at first. `a` picks them; `b` and `c` pick positions.
class Variables {
 public:
  explicit Variables(StringDecoder from_utf8) : from_utf8_(from_utf8) {
    for (auto& variable : variables_) variable = from_utf8("");
  }

  // Returns the call, spelled out, and its answer.
  std::pair<std::string, std::string> apply(const Operation& operation) {
    const std::size_t x = operation.a % kVariables;
    const std::size_t y = operation.a / kVariables % kVariables;
    const std::string left = absl::StrCat("s", x);
    const std::string right = absl::StrCat("s", y);
    const AnyString& text = *variables_[x];
    const AnyString& other = *variables_[y];
    const std::size_t begin = operation.b % (text.length() + 1);
    const std::size_t end = begin + operation.c % (text.length() - begin + 1);
    const auto assign = [&](const std::string& call, AnyString::Pointer result) {
      const bool made = result != nullptr;
      if (made) variables_[y] = std::move(result);
      return std::pair{absl::StrCat(right, " = ", call),
                       std::string(made ? "a string" : "nothing")};
    };

    switch (operation.code) {
      case kDecode: {
        // An exact copy, so that a sanitizer sees any read past the end.
        const std::vector<char> bytes(operation.text.begin(), operation.text.end());
        return assign(absl::StrCat("from_utf8(", quoted(operation.text), ")"),
                      from_utf8_({bytes.data(), bytes.size()}));
      }
      case kCopy:
        return assign(left, text.copy());
      case kSlice:
        return assign(absl::StrCat(left, ".slice(", begin, ", ", end, ")"), text.slice(begin, end));
      case kConcat:
        if (text.length() + other.length() > kLongestConcat) break;
        return assign(absl::StrCat(left, ".concat(", right, ")"), text.concat(other));
      case kAt:
        if (begin == text.length()) break;
        return {absl::StrCat(left, ".at(", begin, ")"), listed({text.at(begin)})};
      case kEveryAt: {
        std::u32string points;
        for (std::size_t i = 0; i < text.length(); ++i) points.push_back(text.at(i));
        return {left + ".at(i) for every i", listed(points)};
      }
      case kForEach:
        return {left + ".for_each", listed(text.code_points())};
      case kEncode: {
        std::string bytes = "kept";
        text.append_utf8(bytes);
        return {left + ".append_utf8(\"kept\")", absl::CHexEscape(bytes)};
      }
      case kFind:
        return {absl::StrCat(left, ".find(", right, ", ", begin, ")"),
                absl::StrCat(text.find(other, begin))};
      case kFindPiece:
        return {
            absl::StrCat(left, ".find(", left, ".slice(", begin, ", ", end, "), ", begin / 2, ")"),
            absl::StrCat(text.find(*text.slice(begin, end), begin / 2))};
      case kCompare: {
        const int order = text.compare(other);
        return {absl::StrCat(left, ".compare(", right, ") and =="),
                absl::StrCat(int{order > 0} - int{order < 0},
                             text.equals(other) ? ", equal" : ", unequal")};
      }
      case kHash:
        return {left + " against its own text decoded afresh", agreement_with_twin(text)};
      default:
        break;
    }
    return {left + ".length()", absl::StrCat(text.length())};
  }

 private:
  // However a string was made, it must equal, and hash like, the same text decoded.
  std::string agreement_with_twin(const AnyString& text) const {
    std::string bytes;
    text.append_utf8(bytes);
    const auto twin = from_utf8_(bytes);
    if (twin == nullptr) return "malformed UTF-8";
    if (!text.equals(*twin) || text.compare(*twin) != 0) return "unequal";
    return text.hash() == twin->hash() && text.equals(*twin) ? "equal, one hash" : "two hashes";
  }

  StringDecoder from_utf8_;
  std::array<AnyString::Pointer, kVariables> variables_;
};

Script make_script(Random& random) {
  Script script(120);
  for (Operation& operation : script) {
    const int code = random.percent(20) ? kDecode : static_cast<int>(random.below(kCodes));
    operation = {code, random.next(), random.next(),
                 random.percent(50) ? random.below(8) : random.next()};
    if (code == kDecode)
      operation.text = random.percent(30) ? damaged_text(random) : awkward_text(random);
  }
  return script;
}

}  // namespace

std::optional<std::string> check_string(StringDecoder from_utf8, std::uint64_t seed) {
  if (from_utf8("") == nullptr)
    return "wrong answer: from_utf8(\"\") gave nothing instead of a string";
  Random random(seed);
  std::vector<Script> scripts(40);
  for (Script& script : scripts) script = make_script(random);
  return replay(scripts, [from_utf8]() -> Machine {
    const auto subject = std::make_shared<Variables>(from_utf8);
    const auto reference = std::make_shared<Variables>(StringOf<ReferenceString>::from_utf8);
    return [=](const Operation& operation) {
      auto [call, expected] = reference->apply(operation);
      return Exchange{std::move(call), subject->apply(operation).second, std::move(expected)};
    };
  });
}

}  // namespace strdict::conformance
