// The naive dict that every other is checked against: a log of insertions, and a standard map from
// each key to its place in the log.
#pragma once

#include <cstddef>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "strdict/impl/dict/concept.h"

namespace strdict {

template <Key K>
class ReferenceDict {
 public:
  using Key = K;
  static constexpr bool kKeepsOrder = true;
  static constexpr bool kConstantErase = true;

  std::size_t size() const { return places_.size(); }
  void reserve(std::size_t count) { places_.reserve(count); }
  void clear() { *this = {}; }

  std::optional<Value> get(const Key& key) const {
    const auto found = places_.find(key);
    if (found == places_.end()) return std::nullopt;
    return log_[found->second].value().second;
  }

  bool set(const Key& key, Value value) {
    const auto [place, is_new] = places_.try_emplace(key, log_.size());
    if (is_new) log_.emplace_back();
    log_[place->second].emplace(key, value);
    return is_new;
  }

  bool erase(const Key& key) {
    const auto found = places_.find(key);
    if (found == places_.end()) return false;
    log_[found->second].reset();
    places_.erase(found);
    while (oldest_ < log_.size() && !log_[oldest_]) ++oldest_;
    return true;
  }

  std::optional<std::pair<Key, Value>> popitem() {
    for (auto item = log_.rbegin(); item != log_.rend(); ++item) {
      if (auto newest = *item) {
        erase(newest->first);
        return newest;
      }
    }
    return std::nullopt;
  }

  const Key& oldest() const { return log_[oldest_].value().first; }

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (const auto& item : log_) {
      if (item) visit(item->first, item->second);
    }
  }

 private:
  std::vector<std::optional<std::pair<Key, Value>>> log_;
  std::unordered_map<Key, std::size_t, KeyHash> places_;
  std::size_t oldest_ = 0;
};

}  // namespace strdict
