#include "strdict/benchmarks/conformance/replay.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <exception>

namespace strdict::conformance {
namespace {

struct Failure {
  std::size_t operations;
  std::vector<std::string> calls;
  std::string verdict;
};

// Long answers are shown from shortly before they part.
std::string contrast(std::string_view answer, std::string_view expected) {
  constexpr std::size_t kShown = 80;
  const std::size_t same = std::ranges::mismatch(answer, expected).in1 - answer.begin();
  const std::size_t from = same < kShown / 2 ? 0 : same - kShown / 4;
  const auto show = [from](std::string_view text) {
    return absl::StrCat(from > 0 ? "..." : "", std::string(text.substr(from, kShown)),
                        text.size() > from + kShown ? "..." : "");
  };
  return absl::StrCat("gave ", show(answer), " instead of ", show(expected));
}

std::optional<Failure> run(const Script& script, const std::function<Machine()>& new_machine) {
  const Machine machine = new_machine();
  Failure failure{};
  for (const Operation& operation : script) {
    ++failure.operations;
    try {
      auto exchange = machine(operation);
      if (!exchange) continue;
      failure.calls.push_back(std::move(exchange->call));
      if (exchange->answer == exchange->expected) continue;
      failure.verdict = contrast(exchange->answer, exchange->expected);
    } catch (const std::exception& error) {
      failure.verdict = absl::StrCat("and the next operation threw: ", error.what());
    }
    return failure;
  }
  return std::nullopt;
}

// Leaves out ever smaller pieces for as long as the script still fails.
Failure shrink(Script script, Failure failure, const std::function<Machine()>& new_machine) {
  script.resize(failure.operations);
  for (std::size_t piece = (script.size() + 1) / 2; piece > 0;) {
    const std::size_t before = script.size();
    for (std::size_t first = 0; first + piece <= script.size();) {
      Script shorter = script;
      const auto cut = shorter.begin() + static_cast<std::ptrdiff_t>(first);
      shorter.erase(cut, cut + static_cast<std::ptrdiff_t>(piece));
      if (auto still = run(shorter, new_machine)) {
        failure = std::move(*still);
        shorter.resize(failure.operations);
        script = std::move(shorter);
      } else {
        first += piece;
      }
    }
    if (piece > 1 || script.size() == before) piece /= 2;
  }
  return failure;
}

}  // namespace

std::optional<std::string> replay(const std::vector<Script>& scripts,
                                  const std::function<Machine()>& new_machine) {
  for (const Script& script : scripts) {
    if (auto failure = run(script, new_machine)) {
      const Failure least = shrink(script, std::move(*failure), new_machine);
      return absl::StrCat("wrong answer: ", absl::StrJoin(least.calls, "; "), " ", least.verdict);
    }
  }
  return std::nullopt;
}

std::string quoted(std::string_view text) {
  constexpr std::size_t kShown = 40;
  if (text.size() <= kShown) return absl::StrCat("\"", absl::CHexEscape(std::string(text)), "\"");
  return absl::StrCat(quoted(text.substr(0, kShown)), "... (", text.size(), " bytes)");
}

}  // namespace strdict::conformance
