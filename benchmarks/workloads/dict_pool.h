// What all dict workloads start from: the case's keys in the design's own type, and its dicts.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "strdict/benchmarks/harness/contestant.h"
#include "strdict/benchmarks/harness/heap/heap.h"
#include "strdict/benchmarks/workloads/dict_inputs.h"

namespace strdict::dict_workloads {

// `Plain` is the input's key type, and usually the dict's too. Key hashes are warm. The dicts are
// counted by the audit; the key objects, which belong to the program, are not.
template <Dict D, Key Plain>
class OnDicts : public Contestant {
 public:
  using In = DictInput;
  using K = typename D::Key;

  explicit OnDicts(const In& input) : input_(input) {
    const auto& plain = std::get<std::vector<Plain>>(input.keys);
    if constexpr (std::same_as<K, Plain>) {
      keys_ = plain;
    } else {
      converted_.reserve(plain.size());
      for (const Plain& key : plain) opaque(converted_.emplace_back(key).hash());
      keys_ = converted_;
    }
    shapes_ = counted([&] { return Shapes<D>(input.shape_count); });
  }

  void hold() override { fill_pool(); }

  Parts parts() const override {
    Parts parts;
    for (const D& dict : dicts_) parts.add(dict);
    return parts;
  }

 protected:
  // A copy in the order of use, so that fetching the next key costs no cache miss.
  [[gnu::noinline]] std::vector<K> keys_of(const Ids& ids) const {
    std::vector<K> keys;
    keys.reserve(ids.size());
    for (const std::uint32_t id : ids) keys.push_back(keys_[id]);
    return keys;
  }

  [[gnu::noinline]] void fill_pool() {
    if (!dicts_.empty()) return;
    const CountedScope scope;
    dicts_.reserve(input_.dicts());
    for (std::size_t i = 0; i < input_.dicts(); ++i) {
      D& dict = dicts_.emplace_back(shapes_.new_dict(input_.shapes[i]));
      const auto ids = entries_of(i).of(input_.contents);
      for (const std::uint32_t id : ids) dict.set(keys_[id], id);
    }
  }

  Range entries_of(std::size_t dict) const {
    return {dict * input_.size, (dict + 1) * input_.size};
  }

  // The size, and for the audit the values too.
  Checksum digest(const D& dict) const {
    escape(dict);
    return dict.size() + (input_.thorough ? sum_of_values(dict) : 0);
  }

  void require_quick_erase() const {
    constexpr std::size_t kLargestWithLinearErase = 2048;
    if (!D::kConstantErase && input_.size > kLargestWithLinearErase) {
      throw Skip("erase takes linear time, so this is quadratic; measured up to 2048 entries");
    }
  }

  const In& input_;
  std::vector<K> converted_;
  std::span<const K> keys_;
  Shapes<D> shapes_;
  std::vector<D> dicts_;

 private:
  [[gnu::noinline]] static Checksum sum_of_values(const D& dict) {
    Checksum sum = 0;
    dict.for_each([&sum](const K& /*key*/, Value value) { sum += value; });
    return sum;
  }
};

// Calls `visit(i)` for each key in turn, loading ahead as far as the design lets its caller: the
// key's own hash first, and then what the table will read.
template <Dict D, class Visit>
void for_each_prefetched(const D& dict, std::span<const typename D::Key> keys, Visit visit) {
  constexpr std::size_t kAhead = 16;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (i + 2 * kAhead < keys.size()) prefetch_key(keys[i + 2 * kAhead]);
    if constexpr (Prefetches<D>) {
      if (i + kAhead < keys.size()) dict.prefetch(keys[i + kAhead]);
    }
    visit(i);
  }
}

}  // namespace strdict::dict_workloads
