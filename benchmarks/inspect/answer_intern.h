// {"steps": [...]} runs a postfix program and describes every string that it leaves, nested ones
// too.
//
//   ["literal", V]  ["variable", V]   push a str or an int, known at compile time or at run time
//   ["escaped", T]                    push a literal that was spelled with a backslash
//   ["name", T]                       push one of a code object's names
//   ["collect", N]                    make a tuple or frozenset of the top N operands
//   ["add"]  ["multiply"]  ["join"]   take two operands
//   ["negate"]  ["intern"]  ["drop"]  take one
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "strdict/impl/intern/code.h"

namespace strdict::inspect {

class InternMachine {
 public:
  explicit InternMachine(const python::CodeRules& rules) : interpreter_(rules) {}

  void run(const nlohmann::json& step) {
    const auto& name = step.at(0).get_ref<const std::string&>();
    if (name == "drop") {
      Operand dropped = pop();
      interpreter_.load(dropped);
    } else {
      stack_.push_back(result_of(name, step));
    }
  }

  nlohmann::json finish() {
    for (Operand& operand : stack_) interpreter_.load(operand);
    nlohmann::json strings = nlohmann::json::array();
    describe(stack_, strings);
    return {{"strings", strings}, {"pool_size", interpreter_.pool().size()}};
  }

 private:
  using Interpreter = python::Interpreter;
  using Operand = python::Operand;

  // In the order of the enumerations.
  static constexpr std::array kRules = {"name",        "name-like-constant", "other-constant",
                                        "intern-call", "shared-empty",       "cached-character",
                                        "variable",    "run-time-result"};
  static constexpr std::array kUnfolded = {
      "", "run-time-operand", "too-long", "negative-count", "folded-right-operand", "join"};

  Operand pop() {
    if (stack_.empty()) throw std::invalid_argument("a step lacks an operand");
    Operand top = std::move(stack_.back());
    stack_.pop_back();
    return top;
  }

  Operand result_of(const std::string& name, const nlohmann::json& step) {
    if (name == "literal" || name == "variable") return leaf(step.at(1), name == "literal");
    if (name == "escaped") return interpreter_.literal(step.at(1).get<std::string>(), true);
    if (name == "name") return interpreter_.name(step.at(1).get<std::string>());
    if (name == "negate") return Interpreter::negate(pop());
    if (name == "intern") return interpreter_.intern(pop());
    if (name == "collect") {
      std::vector<Operand> items;
      while (items.size() < step.at(1).get<std::size_t>()) items.push_back(pop());
      std::ranges::reverse(items);
      return interpreter_.collect(std::move(items));
    }
    Operand right = pop();
    if (name == "add") return interpreter_.add(pop(), std::move(right));
    if (name == "multiply") return interpreter_.multiply(pop(), std::move(right));
    if (name == "join") return interpreter_.join(pop(), std::move(right));
    throw std::invalid_argument("unknown step " + step.at(0).dump());
  }

  Operand leaf(const nlohmann::json& value, bool literal) {
    if (!value.is_string()) {
      return {value.get<std::int64_t>(),
              literal ? python::Origin::kLiteral : python::Origin::kRunTime};
    }
    const auto& text = value.get_ref<const std::string&>();
    return literal ? interpreter_.literal(text) : Interpreter::variable(text);
  }

  void describe(const std::vector<Operand>& operands, nlohmann::json& out) const {
    constexpr std::size_t kCodePointsShown = 60;
    for (const Operand& operand : operands) {
      if (const auto* items = std::get_if<std::vector<Operand>>(&operand.value)) {
        describe(*items, out);
      }
      const auto* text = std::get_if<python::Str>(&operand.value);
      if (text == nullptr) continue;
      std::string start;
      text->text.slice(0, std::min(text->text.length(), kCodePointsShown)).append_utf8(start);
      out.push_back({{"start", start},
                     {"length", text->text.length()},
                     {"state", static_cast<int>(interpreter_.state(*text))},
                     {"rule", kRules.at(static_cast<std::size_t>(Interpreter::rule(*text)))},
                     {"folded", operand.origin == python::Origin::kFolded},
                     {"unfolded", kUnfolded.at(static_cast<std::size_t>(operand.unfolded))},
                     {"own_operand", operand.is_own_operand},
                     {"shared", text->text.is_shared()},
                     {"references", text->pooled ? text->pooled->references() : 0}});
    }
  }

  Interpreter interpreter_;
  std::vector<Operand> stack_;
};

inline nlohmann::json answer_intern(const python::CodeRules& rules,
                                    const nlohmann::json& question) {
  InternMachine machine(rules);
  for (const nlohmann::json& step : question.at("steps")) machine.run(step);
  return machine.finish();
}

}  // namespace strdict::inspect
