// Which strings CPython interns while it compiles and runs an expression.
//
// An operand starts as a literal or as a run-time value. An operator on two constants may fold them
// into a new constant. Otherwise its operands are loaded, which is when a name-like constant is
// interned, and it runs: the result is a new object unless it is an operand itself or empty.
//
// Strings and the pool are the timed models. Departures are listed in impl/fidelity.md.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "strdict/impl/base/names.h"
#include "strdict/impl/dict/compact.h"
#include "strdict/impl/intern/code_rules.h"
#include "strdict/impl/intern/table.h"
#include "strdict/impl/string/fixed_width.h"

namespace strdict::python {

template <class K>
using PoolTable = CompactDict<K, Python314>;
using Pool = InternPool<Pep393, PoolTable>;

// The rule that gave a string its state.
enum class Rule : std::uint8_t {
  kName,
  kNameLikeConstant,
  kOtherConstant,
  kInternCall,
  kSharedEmpty,
  kCachedCharacter,
  kVariable,
  kRunTimeResult,
};

// Why an operator was left for run time.
enum class Unfolded : std::uint8_t {
  kNotApplicable,
  kRunTimeOperand,
  kTooLong,
  kNegativeCount,
  kFoldedRightOperand,
  kJoin,
};

struct Str {
  Pep393 text;
  Rule rule;
  std::optional<Pool::Key> pooled = std::nullopt;
};

enum class Origin : std::uint8_t { kLiteral, kFolded, kRunTime };

struct Operand {
  // A vector stands for a tuple or a frozenset, which the rules treat alike.
  std::variant<std::int64_t, Str, std::vector<Operand>> value;
  Origin origin;
  Unfolded unfolded = Unfolded::kNotApplicable;
  bool is_own_operand = false;  // The last operator returned one of its operands.
};

// Must outlive its operands. Throws std::invalid_argument for what Python would refuse, and for
// more work than `kMaxCodePoints`.
class Interpreter {
 public:
  static constexpr std::size_t kMaxCodePoints = std::size_t{1} << 26;

  explicit Interpreter(const CodeRules& rules) : rules_(rules) {}

  Operand literal(std::string_view utf8, bool has_escape = false) {
    Str text = make(utf8, Rule::kOtherConstant);
    // Equal literals are one constant, so the first spelling decides for all.
    if (rules_.escapes_bypass_cache && first_spellings_.setdefault(text.text, has_escape) != 0) {
      text.text = text.text.duplicate();
    }
    return {std::move(text), Origin::kLiteral};
  }
  static Operand variable(std::string_view utf8) {
    return {make(utf8, Rule::kVariable), Origin::kRunTime};
  }

  // A variable's, parameter's or attribute's name in a code object.
  Operand name(std::string_view utf8) {
    Str text = interned(make(utf8, Rule::kName), Rule::kName);
    if (rules_.names == InternState::kImmortal) immortal_.set(*text.pooled, 0);
    return {std::move(text), Origin::kRunTime};
  }

  // sys.intern.
  Operand intern(Operand operand) {
    load(operand);
    return {interned(as<Str>(operand), Rule::kInternCall), Origin::kRunTime};
  }

  Operand collect(std::vector<Operand> items) {
    const bool constant = std::ranges::none_of(items, at_run_time);
    Operand collection{std::move(items), constant ? Origin::kFolded : Origin::kRunTime};
    if (!constant) load(collection);
    return collection;
  }

  static Operand negate(const Operand& operand) {
    return {checked_product(as<std::int64_t>(operand), -1),
            at_run_time(operand) ? Origin::kRunTime : Origin::kFolded};
  }

  Operand add(Operand left, Operand right) {
    if (is_integer(left)) {
      std::int64_t sum = 0;
      require(!__builtin_add_overflow(as<std::int64_t>(left), as<std::int64_t>(right), &sum),
              kIntegerLimit);
      return result(sum, obstacle(left, right));
    }
    const std::size_t length = as<Str>(left).text.length() + as<Str>(right).text.length();
    const Unfolded why = prepare(left, right, too_long(length, rules_.longest_folded_sum));
    const Str& first = as<Str>(left);
    const Str& second = as<Str>(right);
    if (first.text.length() == 0) {
      // An empty string of its own is a temporary, which the interpreter extends in place.
      if (why == Unfolded::kNotApplicable || first.text.is_shared()) return itself(second, why);
      return fresh(second.text, why);
    }
    if (second.text.length() == 0) return itself(first, why);
    return fresh(first.text.concat(second.text), why);
  }

  Operand multiply(Operand left, Operand right) {
    if (is_integer(left) && is_integer(right)) {
      return result(checked_product(as<std::int64_t>(left), as<std::int64_t>(right)),
                    obstacle(left, right));
    }
    const Operand& repeated = is_integer(left) ? right : left;
    const std::int64_t count = as<std::int64_t>(is_integer(left) ? left : right);
    const auto unit = static_cast<std::int64_t>(as<Str>(repeated).text.length());
    const auto length =
        static_cast<std::size_t>(checked_product(unit, std::max<std::int64_t>(count, 0)));
    const bool refused = count < 0 && unit != 0 && !rules_.folds_negative_counts;
    const Unfolded why = prepare(
        left, right,
        refused ? Unfolded::kNegativeCount : too_long(length, rules_.longest_folded_product));
    const Str& text = as<Str>(repeated);
    if (unit == 0 || count == 1) return itself(text, why);
    if (length == 0 && !rules_.empty_product_is_new) return result(make("", text.rule), why);
    require(length <= kMaxCodePoints, kLengthLimit);
    const std::string once = utf8_of(text);
    std::string all;
    for (std::int64_t done = 0; done < count; ++done) all += once;
    return fresh(Pep393::from_utf8(all).value(), why);
  }

  Operand join(Operand separator, Operand collection) {
    load(separator);
    load(collection);
    const auto& items = as<std::vector<Operand>>(collection);
    const Str& between = as<Str>(separator);
    if (items.size() == 1) return itself(as<Str>(items[0]), Unfolded::kJoin);
    std::string all;
    for (const Operand& item : items) {
      if (&item != items.data()) between.text.append_utf8(all);
      as<Str>(item).text.append_utf8(all);
      require(all.size() <= 4 * kMaxCodePoints, kLengthLimit);
    }
    if (all.empty()) return result(make("", Rule::kSharedEmpty), Unfolded::kJoin);
    return fresh(Pep393::from_utf8(all).value(), Unfolded::kJoin);
  }

  // Makes a constant part of a code object, which interns the name-like strings in it.
  void load(Operand& operand) {
    if (auto* items = std::get_if<std::vector<Operand>>(&operand.value)) {
      for (Operand& item : *items) load(item);
    } else if (Str* text = std::get_if<Str>(&operand.value); text && !at_run_time(operand)) {
      text->rule = Rule::kOtherConstant;
      if (is_name_like(utf8_of(*text))) *text = interned(*text, Rule::kNameLikeConstant);
    }
  }

  InternState state(const Str& text) const {
    if (text.text.is_shared()) {
      const bool interned =
          text.pooled || text.text.length() == 0 || rules_.characters_start_interned;
      return interned ? rules_.shared_strings : InternState::kNo;
    }
    if (!text.pooled) return InternState::kNo;
    return immortal_.get(*text.pooled) ? InternState::kImmortal : InternState::kMortal;
  }

  static Rule rule(const Str& text) {
    if (!text.text.is_shared()) return text.rule;
    if (text.text.length() == 0) return Rule::kSharedEmpty;
    return text.pooled ? text.rule : Rule::kCachedCharacter;
  }

  const Pool& pool() const { return pool_; }

  static std::string utf8_of(const Str& text) {
    std::string bytes;
    text.text.append_utf8(bytes);
    return bytes;
  }

 private:
  static constexpr const char* kIntegerLimit = "a number does not fit 64 bits";
  static constexpr const char* kLengthLimit = "the expression builds over 2^26 characters";

  static void require(bool condition, const char* message) {
    if (!condition) throw std::invalid_argument(message);
  }
  template <class T>
  static const T& as(const Operand& operand) {
    require(std::holds_alternative<T>(operand.value),
            "an operand has the wrong type, so Python would raise TypeError");
    return std::get<T>(operand.value);
  }
  static bool is_integer(const Operand& operand) {
    return std::holds_alternative<std::int64_t>(operand.value);
  }
  static bool at_run_time(const Operand& operand) { return operand.origin == Origin::kRunTime; }
  static std::int64_t checked_product(std::int64_t left, std::int64_t right) {
    std::int64_t product = 0;
    require(!__builtin_mul_overflow(left, right, &product), kIntegerLimit);
    return product;
  }
  static Str make(std::string_view utf8, Rule rule) {
    return {Pep393::from_utf8(utf8).value(), rule};
  }
  static Unfolded too_long(std::size_t length, std::size_t limit) {
    return length > limit ? Unfolded::kTooLong : Unfolded::kNotApplicable;
  }

  Str interned(const Str& text, Rule rule) {
    const std::string bytes = utf8_of(text);
    return {make(bytes, rule).text, rule, pool_.intern(bytes)};
  }

  Unfolded obstacle(const Operand& left, const Operand& right) const {
    for (const Operand* operand : {&left, &right}) {
      if (!at_run_time(*operand)) continue;
      const bool explained = operand->unfolded != Unfolded::kNotApplicable;
      return explained ? operand->unfolded : Unfolded::kRunTimeOperand;
    }
    const bool blocked = right.origin == Origin::kFolded && !rules_.folds_onto_folded;
    return blocked ? Unfolded::kFoldedRightOperand : Unfolded::kNotApplicable;
  }

  // Decides whether an operator folds, and loads its operands if it does not.
  Unfolded prepare(Operand& left, Operand& right, Unfolded own_limit) {
    Unfolded why = obstacle(left, right);
    if (why == Unfolded::kNotApplicable) why = own_limit;
    if (why != Unfolded::kNotApplicable) {
      load(left);
      load(right);
    }
    return why;
  }

  static Operand result(decltype(Operand::value) value, Unfolded why) {
    return {std::move(value), why == Unfolded::kNotApplicable ? Origin::kFolded : Origin::kRunTime,
            why};
  }
  static Operand itself(const Str& text, Unfolded why) {
    Operand operand = result(text, why);
    operand.is_own_operand = true;
    return operand;
  }
  Operand fresh(const Pep393& text, Unfolded why) {
    built_ += text.length();
    require(built_ <= kMaxCodePoints, kLengthLimit);
    return result(Str{text.is_shared() ? text.duplicate() : text, Rule::kRunTimeResult}, why);
  }

  CodeRules rules_;
  Pool pool_;
  PoolTable<Pool::Key> immortal_;  // Keeps its strings in the pool for good.
  PoolTable<Pep393> first_spellings_;
  std::size_t built_ = 0;
};

}  // namespace strdict::python
