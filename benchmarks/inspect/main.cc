// strdict-inspect PYTHON HASH_SEED answers questions about the exact models, one JSON line each.
// A question's field says its kind: "ops" for a dict, "steps" for interning, otherwise a string.
// One that cannot be answered gets {"error": why}. `strdict inspect` is the interface for users.
#include <charconv>
#include <cstdint>
#include <exception>
#include <iostream>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "strdict/benchmarks/inspect/answer_dict.h"
#include "strdict/benchmarks/inspect/answer_intern.h"
#include "strdict/benchmarks/inspect/answer_string.h"
#include "strdict/benchmarks/inspect/releases.h"

namespace strdict::inspect {
namespace {

nlohmann::json answer(std::string_view release, const std::string& line) {
  try {
    const nlohmann::json question = nlohmann::json::parse(line);
    return with_release(release, [&question]<class Release>(Release) {
      if (question.contains("ops")) return answer_dict<Release>(question);
      if (question.contains("steps")) return answer_intern(Release::kCodeRules, question);
      return answer_string<Release>(question);
    });
  } catch (const std::exception& error) {
    return {{"error", error.what()}};
  }
}

bool parse_seed(std::string_view word, std::uint32_t& seed) {
  const auto [end, error] = std::from_chars(word.begin(), word.end(), seed);
  return error == std::errc() && end == word.end();
}

}  // namespace
}  // namespace strdict::inspect

int main(int count, char** words) {
  std::uint32_t seed = 0;
  if (count != 3 || !strdict::inspect::parse_seed(words[2], seed)) {
    std::cerr << "usage: strdict-inspect PYTHON HASH_SEED < questions.jsonl\n";
    return 2;
  }
  strdict::python::hash_secret = strdict::python::HashSecret::from_seed(seed);
  std::ios::sync_with_stdio(false);
  for (std::string line; std::getline(std::cin, line);) {
    // The parser's message may quote bytes that are not UTF-8.
    std::cout << strdict::inspect::answer(words[1], line)
                     .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)
              << std::endl;
  }
  return 0;
}
