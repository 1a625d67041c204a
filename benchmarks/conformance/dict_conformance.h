// The conformance suite for dicts. Only a thin wrapper is compiled for each design.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "strdict/benchmarks/workloads/shapes.h"
#include "strdict/impl/base/plain_keys.h"

namespace strdict::conformance {

// Key `i` and key `i + kDistinctKeys` are equal, and for texts different objects.
inline constexpr std::size_t kDistinctKeys = 1500;
std::span<const IntKey> awkward_keys(std::type_identity<IntKey> type);
std::span<const TextKey> awkward_keys(std::type_identity<TextKey> type);

// Keys go in by number and come out as their hashes. An optional call that the design lacks
// returns false.
class AnyDict {
 public:
  using Item = std::pair<std::uint64_t, Value>;

  virtual ~AnyDict() = default;
  virtual bool keeps_order() const = 0;
  virtual std::uint64_t hash_of(std::size_t key) const = 0;

  virtual std::size_t size() const = 0;
  virtual std::optional<Value> get(std::size_t key) const = 0;
  virtual bool set(std::size_t key, Value value) = 0;
  virtual bool erase(std::size_t key) = 0;
  virtual void reserve(std::size_t count) = 0;
  virtual void clear() = 0;
  virtual std::vector<Item> items() const = 0;

  // There is a second dict, which must not be affected by the first.
  virtual void swap_with_spare() = 0;
  virtual void copy_to_spare(bool by_assignment) = 0;
  virtual void renew_from_shape() = 0;

  virtual bool popitem(std::optional<Item>& item) = 0;
  virtual bool oldest(std::uint64_t& hash) const = 0;
  virtual bool get_batch(std::size_t first, std::span<Value> out, Value missing) const = 0;
  virtual bool set_batch(std::size_t first, std::span<const Value> values) = 0;
};

template <Dict D, Key Plain>
class DictOf final : public AnyDict {
 public:
  static std::unique_ptr<AnyDict> make() { return std::make_unique<DictOf>(); }

  DictOf() {
    for (const Plain& key : awkward_keys(std::type_identity<Plain>())) keys_.emplace_back(key);
  }

  bool keeps_order() const override { return D::kKeepsOrder; }
  std::uint64_t hash_of(std::size_t key) const override { return keys_[key].hash(); }

  std::size_t size() const override { return dict_.size(); }
  std::optional<Value> get(std::size_t key) const override { return dict_.get(keys_[key]); }
  bool set(std::size_t key, Value value) override { return dict_.set(keys_[key], value); }
  bool erase(std::size_t key) override { return dict_.erase(keys_[key]); }
  void reserve(std::size_t count) override { dict_.reserve(count); }
  void clear() override { dict_.clear(); }

  std::vector<Item> items() const override {
    std::vector<Item> items;
    dict_.for_each(
        [&](const typename D::Key& key, Value value) { items.emplace_back(key.hash(), value); });
    return items;
  }

  void swap_with_spare() override { std::swap(dict_, spare_); }
  void renew_from_shape() override { dict_ = shapes_.new_dict(0); }
  void copy_to_spare(bool by_assignment) override {
    if (by_assignment) {
      spare_ = dict_;
    } else {
      spare_ = D(dict_);
    }
  }

  bool popitem([[maybe_unused]] std::optional<Item>& item) override {
    if constexpr (PopsItems<D>) {
      if (const auto popped = dict_.popitem()) item = {popped->first.hash(), popped->second};
    }
    return PopsItems<D>;
  }

  bool oldest([[maybe_unused]] std::uint64_t& hash) const override {
    if constexpr (ShowsOldest<D>) hash = dict_.oldest().hash();
    return ShowsOldest<D>;
  }

  bool get_batch(std::size_t first, std::span<Value> out, Value missing) const override {
    if constexpr (GetsBatches<D>)
      dict_.get_batch(std::span(keys_).subspan(first, out.size()), out, missing);
    return GetsBatches<D>;
  }

  bool set_batch(std::size_t first, std::span<const Value> values) override {
    if constexpr (SetsBatches<D>)
      dict_.set_batch(std::span(keys_).subspan(first, values.size()), values);
    return SetsBatches<D>;
  }

 private:
  std::vector<typename D::Key> keys_;
  Shapes<D> shapes_{1};
  D dict_;
  D spare_;
};

using DictMaker = std::unique_ptr<AnyDict> (*)();

std::optional<std::string> check_dict(DictMaker with_integers, DictMaker with_texts,
                                      std::uint64_t seed);

template <Dict WithIntegers, Dict WithTexts>
std::optional<std::string> check_dict(std::uint64_t seed) {
  return check_dict(DictOf<WithIntegers, IntKey>::make, DictOf<WithTexts, TextKey>::make, seed);
}

}  // namespace strdict::conformance
