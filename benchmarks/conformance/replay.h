// Runs one script of operations on an implementation and on the reference, side by side.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace strdict::conformance {

// Any subsequence of a script must be a valid script too, so that failures can be shrunk: a machine
// reduces positions to what fits.
struct Operation {
  int code;
  std::uint64_t a = 0;
  std::uint64_t b = 0;
  std::uint64_t c = 0;
  std::string text = {};
};

using Script = std::vector<Operation>;

struct Exchange {
  std::string call;
  std::string answer;
  std::string expected;
};

// A fresh subject and a fresh reference. Gives nothing for an operation that the subject lacks.
using Machine = std::function<std::optional<Exchange>(const Operation&)>;

// For the first script that fails: a sequence from which no operation can be left out, with the
// wrong answer and the right one.
std::optional<std::string> replay(const std::vector<Script>& scripts,
                                  const std::function<Machine()>& new_machine);

// Printable, and shortened if long.
std::string quoted(std::string_view text);

}  // namespace strdict::conformance
