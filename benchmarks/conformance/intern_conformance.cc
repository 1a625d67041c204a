#include "strdict/benchmarks/conformance/intern_conformance.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <set>

#include "strdict/benchmarks/conformance/replay.h"
#include "strdict/benchmarks/conformance/texts.h"

namespace strdict::conformance {
namespace {

enum Code : std::uint8_t { kIntern, kBatch, kCopy, kDrop, kText, kEqual, kAgain, kSize, kCodes };

// The reference is the list of the held keys' texts.
class Pair {
 public:
  explicit Pair(InternerMaker make) : subject_(make()), size_at_start_(subject_->size()) {}

  std::optional<Exchange> apply(const Operation& operation) {
    if (operation.code == kIntern) return intern(operation.text);
    if (operation.code == kBatch) return intern_numbered(operation.text, operation.b % 100);
    if (operation.code == kSize) return size();
    if (texts_.empty()) return std::nullopt;

    const std::size_t key = operation.a % texts_.size();
    const std::string text = texts_[key];
    const std::string name = "the key of " + quoted(text);
    switch (operation.code) {
      case kCopy:
        subject_->copy(key);
        texts_.push_back(text);
        return Exchange{"copy " + name, "", ""};
      case kDrop:
        subject_->drop(key);
        texts_[key] = std::string(texts_.back());
        texts_.pop_back();
        return Exchange{"drop " + name, "", ""};
      case kText: {
        std::string out = "kept";
        subject_->append_text(key, out);
        return Exchange{"append_text(" + name + ", \"kept\")", absl::CHexEscape(out),
                        absl::CHexEscape("kept" + text)};
      }
      case kAgain:
        intern(text);
        return compare(key, texts_.size() - 1,
                       "intern(" + quoted(text) + ") again and compare the keys");
      default: {
        const std::size_t other = operation.b % texts_.size();
        return compare(key, other, "compare " + name + " with that of " + quoted(texts_[other]));
      }
    }
  }

 private:
  void remember(const std::string& text) {
    texts_.push_back(text);
    ever_.insert(text);
  }

  Exchange intern(const std::string& text) {
    // An exact copy, so that a sanitizer sees any read past the end, and any pointer kept.
    const std::vector<char> bytes(text.begin(), text.end());
    subject_->intern({bytes.data(), bytes.size()});
    remember(text);
    return {"intern(" + quoted(text) + ")", "", ""};
  }

  Exchange intern_numbered(const std::string& stem, std::size_t count) {
    std::vector<std::string> batch;
    for (std::size_t i = 0; i < count; ++i)
      remember(batch.emplace_back(absl::StrCat(stem, i * i % 67)));
    subject_->intern_batch(std::vector<std::string_view>(batch.begin(), batch.end()));
    return {absl::StrCat("intern a batch of ", count, " texts that start with ", quoted(stem)), "",
            ""};
  }

  Exchange compare(std::size_t left, std::size_t right, std::string call) const {
    const bool same_hash = subject_->hash(left) == subject_->hash(right);
    const char* answer = !subject_->equal(left, right) ? "unequal"
                         : same_hash                   ? "equal"
                                                       : "equal, with two hashes";
    return {std::move(call), answer, texts_[left] == texts_[right] ? "equal" : "unequal"};
  }

  // A design may pack short texts into its handles, so the count has an upper bound only.
  Exchange size() const {
    const std::size_t most =
        size_at_start_ + (!subject_->canonical() ? 0
                          : subject_->reclaims()
                              ? std::set<std::string>(texts_.begin(), texts_.end()).size()
                              : ever_.size());
    const std::string bound = absl::StrCat("at most ", most);
    return {"size()", subject_->size() <= most ? bound : absl::StrCat(subject_->size()), bound};
  }

  std::unique_ptr<AnyInterner> subject_;
  std::size_t size_at_start_;
  std::vector<std::string> texts_;
  std::set<std::string> ever_;
};

}  // namespace

std::optional<std::string> check_interner(InternerMaker make, std::uint64_t seed) {
  Random random(seed);
  std::vector<Script> scripts;
  for (const std::size_t length : {20, 20, 100, 100, 100, 1000}) {
    const std::size_t batch_percent = length > 100 ? 30 : 0;
    for (Operation& operation : scripts.emplace_back(length)) {
      operation = {static_cast<int>(random.below(kCodes)), random.next(), random.next()};
      if (operation.code == kBatch && !random.percent(batch_percent)) operation.code = kIntern;
      if (operation.code == kIntern || operation.code == kBatch)
        operation.text = awkward_text(random);
    }
  }
  return replay(scripts, [make]() -> Machine {
    return [pair = std::make_shared<Pair>(make)](const Operation& operation) {
      return pair->apply(operation);
    };
  });
}

}  // namespace strdict::conformance
