// The intern suite's timed passes. intern_suite.cc says what each one stands for.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "strdict/benchmarks/harness/contestant.h"
#include "strdict/benchmarks/harness/heap/heap.h"
#include "strdict/benchmarks/workloads/intern_inputs.h"
#include "strdict/impl/base/hash.h"
#include "strdict/impl/dict/concept.h"
#include "strdict/impl/intern/concept.h"

namespace strdict::intern_workloads {

using Tokens = std::span<const std::string_view>;

// The audit counts the interner and the strings behind the keys, but not the list of handles,
// which belongs to the program.
template <Interner I>
class OnInterner : public Contestant {
 public:
  using In = InternInput;
  using K = typename I::Key;

  explicit OnInterner(const In& input) : input_(input) {
    std::size_t longest = 0;
    for (std::size_t i = 0; i < input.document_ends.size(); ++i) {
      longest = std::max(longest, input.document(i).size());
    }
    held_.reserve(longest);
  }

  void hold() override {
    if (interner_ != nullptr) return;
    const CountedScope scope;
    interner_ = std::make_unique<I>();
    intern_all(*interner_, input_.document(0), held_);
  }

 protected:
  [[gnu::noinline, gnu::flatten]] static void intern_all(I& interner, Tokens tokens,
                                                         std::vector<K>& keys) {
    for (const std::string_view token : tokens) keys.push_back(interner.intern(token));
  }

  [[gnu::noinline]] Checksum text_digest(const I& interner, const K& key) {
    text_.clear();
    interner.append_text(key, text_);
    return hash_bytes(text_);
  }

  // Drops the held keys. Timed, only the last one's text is read; the audit reads all.
  [[gnu::noinline, gnu::flatten]] Checksum drop_held(const I& interner) {
    Checksum sum = held_.size();
    for (const K& key : std::span(held_).last(input_.thorough ? held_.size() : 1)) {
      sum += text_digest(interner, key);
    }
    held_.clear();
    return sum;
  }

  const In& input_;
  std::unique_ptr<I> interner_;
  std::vector<K> held_;

 private:
  std::string text_;
};

template <Interner I, bool kBatched>
class InternNew final : public OnInterner<I> {
 public:
  using OnInterner<I>::OnInterner;

  [[gnu::flatten]] Checksum pass(Range range) override {
    Checksum sum = 0;
    for (std::size_t i = range.begin; i < range.end; ++i) {
      I interner;
      if constexpr (kBatched && InternsBatches<I>) {
        interner.intern_batch(this->input_.document(i), this->held_);
      } else {
        this->intern_all(interner, this->input_.document(i), this->held_);
      }
      sum += this->drop_held(interner);
    }
    return sum;
  }
};

// Keys live only briefly. What the audit then finds is what the interner has kept for nobody.
template <Interner I>
class Release final : public OnInterner<I> {
 public:
  using OnInterner<I>::OnInterner;

  [[gnu::flatten]] Checksum pass(Range range) override {
    Checksum sum = 0;
    for (std::size_t i = range.begin; i < range.end; ++i) {
      I interner;
      sum += run(interner, this->input_.document(i));
    }
    return sum;
  }

  void hold() override {
    // Sizes the scratch text before counting starts.
    pass({0, 1});
    this->interner_ = std::make_unique<I>();
    const CountedScope scope;
    run(*this->interner_, this->input_.document(0));
  }

 private:
  Checksum run(I& interner, Tokens tokens) {
    constexpr std::size_t kAliveAtOnce = 1024;
    Checksum sum = 0;
    for (std::size_t first = 0; first < tokens.size(); first += kAliveAtOnce) {
      const std::size_t count = std::min(kAliveAtOnce, tokens.size() - first);
      this->intern_all(interner, tokens.subspan(first, count), this->held_);
      sum += this->drop_held(interner);
    }
    return sum;
  }
};

// The first table operation on a token's key is a set, and any others are gets.
template <Interner I, Dict Table>
class Sweep final : public OnInterner<I> {
 public:
  using OnInterner<I>::OnInterner;

  [[gnu::flatten]] Checksum pass(Range range) override {
    Checksum sum = 0;
    for (std::size_t i = range.begin; i < range.end; ++i) {
      I interner;
      this->intern_all(interner, this->input_.document(i), this->held_);
      if (this->input_.lookups > 0) sum += use_as_keys();
      sum += this->drop_held(interner);
    }
    return sum;
  }

 private:
  Checksum use_as_keys() const {
    Table table;
    Checksum sum = 0;
    for (const auto& key : this->held_) table.set(key, sum++);
    for (std::size_t round = 1; round < this->input_.lookups; ++round) {
      for (const auto& key : this->held_) sum += table.get(key).value_or(1);
    }
    return sum + table.size();
  }
};

template <Interner I>
class InternSeen final : public OnInterner<I> {
 public:
  explicit InternSeen(const InternInput& input) : OnInterner<I>(input) { this->hold(); }

  [[gnu::flatten]] Checksum pass(Range range) override {
    I& interner = *this->interner_;
    Checksum sum = 0;
    for (std::size_t step = range.begin; step < range.end; ++step) {
      const Tokens tokens =
          Range{step * kTokensPerStep, (step + 1) * kTokensPerStep}.of(this->input_.probes);
      const std::size_t read = this->input_.thorough ? kTokensPerStep : 1;
      for (const std::string_view token : tokens.first(read)) {
        sum += this->text_digest(interner, interner.intern(token));
      }
      for (const std::string_view token : tokens.subspan(read)) consume(interner.intern(token));
    }
    return sum;
  }
};

// Probes are keys from later occurrences of the held texts. All hashes are warm.
template <Interner I>
class WithProbes : public OnInterner<I> {
 public:
  explicit WithProbes(const InternInput& input) : OnInterner<I>(input) {
    this->hold();
    this->intern_all(*this->interner_, input.probes, probes_);
    for (const auto& key : this->held_) opaque(key.hash());
    for (const auto& key : probes_) opaque(key.hash());
  }

 protected:
  static Range probes_of(Range steps) {
    return {steps.begin * kTokensPerStep, steps.end * kTokensPerStep};
  }

  std::vector<typename I::Key> probes_;
};

template <Interner I>
class Equal final : public WithProbes<I> {
 public:
  explicit Equal(const InternInput& input) : WithProbes<I>(input) {
    for (const std::uint32_t place : input.partners) partners_.push_back(this->held_[place]);
  }

  [[gnu::flatten]] Checksum pass(Range range) override {
    const auto left = this->probes_of(range).of(this->probes_);
    const auto right = this->probes_of(range).of(partners_);
    Checksum sum = 0;
    for (std::size_t i = 0; i < left.size(); ++i) sum += opaque(left[i] == right[i]);
    return sum;
  }

 private:
  std::vector<typename I::Key> partners_;
};

template <Interner I, Dict Table>
class Lookup final : public WithProbes<I> {
 public:
  explicit Lookup(const InternInput& input) : WithProbes<I>(input) {
    for (const auto& key : this->held_) table_.set(key, table_.size());
  }

  [[gnu::flatten]] Checksum pass(Range range) override {
    Checksum sum = 0;
    const auto keys = this->probes_of(range).of(this->probes_);
    for (const auto& key : keys) sum += table_.get(key).value_or(1);
    return sum;
  }

 private:
  Table table_;
};

}  // namespace strdict::intern_workloads
