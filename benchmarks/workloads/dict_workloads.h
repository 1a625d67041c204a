// The dict suite's timed passes. dict_suite.cc says what each one stands for.
#pragma once

#include <array>
#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

#include "strdict/benchmarks/workloads/dict_pool.h"

namespace strdict::dict_workloads {

// Destruction is included: leaving it out would flatter tables of nodes.
template <Dict D, Key Plain, bool kBulk>
class Build final : public OnDicts<D, Plain> {
 public:
  explicit Build(const DictInput& input)
      : OnDicts<D, Plain>(input),
        entries_(this->keys_of(input.contents)),
        values_(input.contents.begin(), input.contents.end()) {}

  [[gnu::flatten]] Checksum pass(Range range) override {
    Checksum sum = 0;
    for (std::size_t i = range.begin; i < range.end; ++i) sum += this->digest(built(i));
    return sum;
  }

  void hold() override {
    const CountedScope scope;
    this->dicts_.reserve(this->input_.dicts());
    for (std::size_t i = 0; i < this->input_.dicts(); ++i) this->dicts_.push_back(built(i));
  }

  void trace_insertions(Stopwatch& stopwatch) override {
    if constexpr (!kBulk) {
      D dict;
      const auto keys = this->entries_of(0).of(entries_);
      stopwatch.lap();
      for (const auto& key : keys) {
        dict.set(key, 0);
        stopwatch.lap();
      }
    }
  }

 private:
  [[gnu::noinline, gnu::flatten]] D built(std::size_t index) {
    const auto keys = this->entries_of(index).of(entries_);
    const auto values = this->entries_of(index).of(values_);
    D dict = this->shapes_.new_dict(this->input_.shapes[index]);
    if constexpr (!kBulk) {
      for (std::size_t i = 0; i < keys.size(); ++i) dict.set(keys[i], values[i]);
    } else {
      dict.reserve(keys.size());
      if constexpr (SetsBatches<D>) {
        dict.set_batch(keys, values);
      } else {
        for_each_prefetched(dict, keys, [&](std::size_t i) { dict.set(keys[i], values[i]); });
      }
    }
    return dict;
  }

  std::vector<typename D::Key> entries_;
  std::vector<Value> values_;
};

template <Dict D, Key Plain>
class Probed : public OnDicts<D, Plain> {
 public:
  explicit Probed(const DictInput& input)
      : OnDicts<D, Plain>(input), probes_(this->keys_of(input.probe_keys)) {
    this->fill_pool();
  }

 protected:
  std::vector<typename D::Key> probes_;
};

// With `kChained`, each look-up waits for the last one's value, through a mask that the compiler
// cannot see is zero.
template <Dict D, Key Plain, bool kChained>
class Get final : public Probed<D, Plain> {
 public:
  using Probed<D, Plain>::Probed;

  [[gnu::flatten]] Checksum pass(Range range) override {
    const D* dicts = this->dicts_.data();
    const std::uint32_t* dict_of = this->input_.probe_dicts.data();
    const auto* probes = this->probes_.data();
    const std::uint64_t zero = opaque(0);
    Checksum sum = 0;
    Value last = 0;
    for (std::size_t i = range.begin; i < range.end; ++i) {
      last = dicts[dict_of[i]].get(probes[kChained ? i + (last & zero) : i]).value_or(1);
      sum += last;
    }
    return sum;
  }
};

template <Dict D, Key Plain>
class GetBatch final : public Probed<D, Plain> {
 public:
  using Probed<D, Plain>::Probed;

  [[gnu::flatten]] Checksum pass(Range range) override {
    Checksum sum = 0;
    for (std::size_t step = range.begin; step < range.end; ++step) {
      const D& dict = this->dicts_[this->input_.probe_dicts[step]];
      const auto keys = Range{step * kBatchKeys, (step + 1) * kBatchKeys}.of(this->probes_);
      if constexpr (GetsBatches<D>) {
        dict.get_batch(keys, values_, 1);
      } else {
        for_each_prefetched(dict, keys,
                            [&](std::size_t i) { values_[i] = dict.get(keys[i]).value_or(1); });
      }
      sum = std::accumulate(values_.begin(), values_.end(), sum);
    }
    return sum;
  }

 private:
  std::array<Value, kBatchKeys> values_{};
};

template <Dict D, Key Plain, bool kKeys, bool kValues>
class Iterate final : public Probed<D, Plain> {
 public:
  explicit Iterate(const DictInput& input) : Probed<D, Plain>(input) {
    if constexpr (kKeys && kValues) {
      if (input.survivors > 0) this->require_quick_erase();
      const CountedScope scope;
      for (std::size_t i = 0; i < this->probes_.size(); ++i) {
        this->dicts_[input.probe_dicts[i]].erase(this->probes_[i]);
      }
    }
  }

  [[gnu::flatten]] Checksum pass(Range range) override {
    Checksum total = 0;
    for (const D& dict : range.of(this->dicts_)) {
      Checksum sum = 0;
      dict.for_each([&sum](const typename D::Key& key, Value value) {
        if constexpr (kKeys) consume(key);
        sum += kValues ? opaque(value) : 1;
      });
      total += sum;
    }
    return total;
  }
};

template <Dict D, Key Plain>
class Copy final : public Probed<D, Plain> {
 public:
  using Probed<D, Plain>::Probed;

  [[gnu::flatten]] Checksum pass(Range range) override {
    Checksum sum = 0;
    for (const D& dict : range.of(this->dicts_)) sum += this->digest(D(dict));
    return sum;
  }
};

// Tables that live on: the audit counts them after they have grown as far as the work makes them.
template <Dict D, Key Plain>
class Aged : public Probed<D, Plain> {
 public:
  explicit Aged(const DictInput& input) : Probed<D, Plain>(input) { this->require_quick_erase(); }

  void hold() override {
    const CountedScope scope;
    this->pass({0, 1});
  }
};

// Every second lap plays the stream backwards, which is as random and restores the contents.
template <Dict D, Key Plain>
class Churn final : public Aged<D, Plain> {
 public:
  explicit Churn(const DictInput& input)
      : Aged<D, Plain>(input), replacements_(this->keys_of(input.replacements)) {}

  [[gnu::flatten]] Checksum pass(Range /*the one step*/) override {
    D* dicts = this->dicts_.data();
    const std::uint32_t* dict_of = this->input_.probe_dicts.data();
    const auto* leaving = backwards_ ? replacements_.data() : this->probes_.data();
    const auto* arriving = backwards_ ? this->probes_.data() : replacements_.data();
    const std::size_t count = replacements_.size();
    const std::size_t stride = backwards_ ? -1 : 1;
    Checksum sum = 0;
    for (std::size_t i = backwards_ ? count - 1 : 0; i < count; i += stride) {
      D& dict = dicts[dict_of[i]];
      sum += Checksum{dict.erase(leaving[i])};
      sum += Checksum{dict.set(arriving[i], i)};
    }
    backwards_ = !backwards_;
    return sum + dicts[0].size();
  }

 private:
  std::vector<typename D::Key> replacements_;
  bool backwards_ = false;
};

// The oldest key leaves and a new one joins. With `kAsksDict`, the dict says which is oldest.
template <Dict D, Key Plain, bool kAsksDict>
class Queue final : public Aged<D, Plain> {
 public:
  explicit Queue(const DictInput& input) : Aged<D, Plain>(input), heads_(input.probe_dicts) {
    if (kAsksDict && !(ShowsOldest<D> && D::kKeepsOrder)) throw Skip("cannot name its oldest key");
  }

  [[gnu::flatten]] Checksum pass(Range /*the one step*/) override {
    const auto* ring = this->probes_.data();
    const std::size_t ring_size = this->probes_.size();
    const std::size_t turns = this->input_.units_before(1) / heads_.size();
    Checksum sum = 0;
    for (std::size_t index = 0; index < heads_.size(); ++index) {
      D& dict = this->dicts_[index];
      std::size_t head = heads_[index];
      std::size_t tail = (head + this->input_.size) % ring_size;
      for (std::size_t turn = 0; turn < turns; ++turn) {
        if constexpr (!kAsksDict) {
          sum += Checksum{dict.erase(ring[head])};
        } else if constexpr (ShowsOldest<D>) {
          sum += Checksum{dict.erase(typename D::Key(dict.oldest()))};
        }
        sum += Checksum{dict.set(ring[tail], turn)};
        if (++head == ring_size) head = 0;
        if (++tail == ring_size) tail = 0;
      }
      heads_[index] = head;
      sum += Checksum{dict.get(ring[head]).has_value()};
    }
    return sum;
  }

 private:
  Ids heads_;
};

}  // namespace strdict::dict_workloads
