// The interface that every dict design shares, and the calls that only some have.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "strdict/impl/base/key.h"

namespace strdict {

using Value = std::uint64_t;

template <class D>
concept Dict = Key<typename D::Key> && std::copyable<D> && std::default_initializable<D> &&
               requires(D& dict, const D& view, const typename D::Key& key, Value value,
                        std::size_t count, void (*visit)(const typename D::Key&, Value)) {
                 // Whether `for_each` goes in insertion order, also after any erase.
                 { D::kKeepsOrder } -> std::convertible_to<bool>;
                 // Whether `erase` takes amortised constant time.
                 { D::kConstantErase } -> std::convertible_to<bool>;
                 { view.size() } -> std::same_as<std::size_t>;
                 { view.get(key) } -> std::same_as<std::optional<Value>>;
                 // True if the key is new. Setting a key that is present keeps its place.
                 { dict.set(key, value) } -> std::same_as<bool>;
                 // True if the key was present.
                 { dict.erase(key) } -> std::same_as<bool>;
                 // Makes room for `count` entries in all.
                 dict.reserve(count);
                 dict.clear();
                 view.for_each(visit);
               };

// Removes and returns an entry: the newest, where order is kept.
template <class D>
concept PopsItems = Dict<D> && requires(D& dict) {
  { dict.popitem() } -> std::same_as<std::optional<std::pair<typename D::Key, Value>>>;
};

// Python's `next(iter(d))`: the first key of an ordered dict that is not empty.
template <class D>
concept ShowsOldest = Dict<D> && requires(const D& dict) {
  { dict.oldest() } -> std::convertible_to<typename D::Key>;
};

// Starts to load what a look-up of the key will read.
template <class D>
concept Prefetches =
    Dict<D> && requires(const D& dict, const typename D::Key& key) { dict.prefetch(key); };

// get_batch(keys, out, missing) writes each key's value, or `missing`, to `out`.
template <class D>
concept GetsBatches =
    Dict<D> && requires(const D& dict, std::span<const typename D::Key> keys,
                        std::span<Value> out) { dict.get_batch(keys, out, Value{}); };

// set_batch(keys, values) acts as `set` on each pair in turn.
template <class D>
concept SetsBatches =
    Dict<D> && requires(D& dict, std::span<const typename D::Key> keys,
                        std::span<const Value> values) { dict.set_batch(keys, values); };

// Dicts made from one `Shape`, which stands for a class, may share their keys. They may outlive it.
template <class D>
concept SharesKeys = Dict<D> && std::default_initializable<typename D::Shape> &&
                     std::constructible_from<D, typename D::Shape&>;

}  // namespace strdict
