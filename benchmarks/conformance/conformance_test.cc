// The suites pass the naive references, and pin a wrong design's fault on the fewest operations.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "strdict/benchmarks/conformance/dict_conformance.h"
#include "strdict/benchmarks/conformance/intern_conformance.h"
#include "strdict/benchmarks/conformance/string_conformance.h"
#include "strdict/benchmarks/planted/faulty_dict.h"
#include "strdict/impl/intern/reference.h"
#include "strdict/impl/peers/std_unordered.h"
#include "strdict/impl/string/reference.h"

namespace strdict::conformance {
namespace {

using testing::HasSubstr;

template <template <class> class Table>
std::string failure_of_dict() {
  return check_dict<Table<IntKey>, Table<TextKey>>(1).value_or("");
}

TEST(Conformance, PassesTheReferences) {
  EXPECT_EQ(check_string<ReferenceString>(1), std::nullopt);
  EXPECT_EQ(failure_of_dict<ReferenceDict>(), "");
  EXPECT_EQ(check_interner<ReferenceInterner>(1), std::nullopt);
}

TEST(Conformance, ShrinksALostUpdateToTwoSetsAndARead) {
  planted_fault = Fault::kKeepsOldValue;
  const std::string failure = failure_of_dict<FaultyDict>();
  EXPECT_THAT(failure, HasSubstr("instead of"));
  EXPECT_EQ(std::ranges::count(failure, ';'), 2) << failure;
}

template <class K>
using ClaimsOrder = StlDict<std::unordered_map<K, Value, KeyHash>, Order::kInsertion>;

TEST(Conformance, CatchesAFalseClaimOfOrder) {
  EXPECT_THAT(failure_of_dict<ClaimsOrder>(), HasSubstr("wrong answer"));
}

TEST(Conformance, CatchesAStringThatTakesMalformedText) {
  const auto lenient = [](std::string_view bytes) {
    auto text = StringOf<ReferenceString>::from_utf8(bytes);
    return text ? std::move(text) : StringOf<ReferenceString>::from_utf8("\uFFFD");
  };
  const std::string failure = check_string(lenient, 1).value_or("");
  EXPECT_THAT(failure, HasSubstr("from_utf8"));
  EXPECT_EQ(std::ranges::count(failure, ';'), 0) << failure;
}

struct StopsAtNul : ReferenceInterner {
  Key intern(std::string_view text) {
    return ReferenceInterner::intern(text.substr(0, text.find('\0')));
  }
};

TEST(Conformance, CatchesAnInternerThatStopsAtNul) {
  EXPECT_THAT(check_interner<StopsAtNul>(1).value_or(""), HasSubstr("\\x00"));
}

}  // namespace
}  // namespace strdict::conformance
