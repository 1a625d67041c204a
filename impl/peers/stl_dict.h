// Makes a dict of any map with the standard library's interface:
//
//   template <strdict::Key K>
//   using MyDict = strdict::StlDict<MyMap<K, strdict::Value, strdict::KeyHash>>;
//
// A map that keeps insertion order, or is slow to erase, says so in the other two arguments.
#pragma once

#include <cstddef>
#include <iterator>
#include <optional>
#include <utility>

#include "strdict/impl/dict/concept.h"

namespace strdict {

// kInsertion only if the order also survives any erase.
enum class Order { kAny, kInsertion };
enum class EraseTime { kConstant, kLinear };

template <class Map, Order kOrder = Order::kAny, EraseTime kEraseTime = EraseTime::kConstant>
class StlDict {
 public:
  using Key = typename Map::key_type;
  static constexpr bool kKeepsOrder = kOrder == Order::kInsertion;
  static constexpr bool kConstantErase = kEraseTime == EraseTime::kConstant;

  std::size_t size() const { return map_.size(); }

  std::optional<Value> get(const Key& key) const {
    const auto found = map_.find(key);
    if (found == map_.end()) return std::nullopt;
    return found->second;
  }

  bool set(const Key& key, Value value) { return map_.insert_or_assign(key, value).second; }
  bool erase(const Key& key) { return map_.erase(key) != 0; }
  void clear() { map_.clear(); }

  void reserve(std::size_t count) {
    if constexpr (requires { map_.reserve(count); }) map_.reserve(count);
  }

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (const auto& [key, value] : map_) visit(key, value);
  }

  // Only where the last entry is at hand: emptying a flat table from its front is quadratic.
  std::optional<std::pair<Key, Value>> popitem()
    requires requires(typename Map::const_iterator end) { --end; }
  {
    if (map_.empty()) return std::nullopt;
    const auto last = std::prev(map_.end());
    std::pair<Key, Value> item(last->first, last->second);
    map_.erase(last);
    return item;
  }

  const Key& oldest() const
    requires kKeepsOrder
  {
    return map_.begin()->first;
  }

  void prefetch(const Key& key) const
    requires requires(const Map& map) { map.prefetch(key); }
  {
    map_.prefetch(key);
  }

 private:
  Map map_;
};

}  // namespace strdict
