// What every table may ask of a key.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace strdict {

// An immutable handle that is cheap to copy. Equal keys have equal hashes, and the hash avalanches,
// so that a table need not mix it. Any reference count or cached hash is the key's own.
template <class K>
concept Key = std::copyable<K> && requires(const K& key) {
  { key.hash() } -> std::same_as<std::uint64_t>;
  { key == key } -> std::same_as<bool>;
};

// Whether `==` reads nothing but the two handles, as for integers and interned strings.
template <class K>
concept ComparesByHandle = Key<K> && K::kComparesByHandle;

// Whether moving a key and destroying its source may be done by copying its bytes.
template <class K>
concept Relocatable = std::is_trivially_copyable_v<K> || K::kRelocatable;

// Python's `is`: true implies equal, and no object is read to decide it.
template <Key K>
bool identical(const K& left, const K& right) {
  if constexpr (ComparesByHandle<K>) {
    return left == right;
  } else if constexpr (requires { left.is(right); }) {
    return left.is(right);
  } else {
    return false;
  }
}

// Starts to load whatever `key.hash()` will read.
template <Key K>
void prefetch_key(const K& key) {
  if constexpr (requires { key.prefetch(); }) key.prefetch();
}

// The hasher for outside containers. `is_avalanching` stops Boost and unordered_dense mixing again.
struct KeyHash {
  using is_avalanching = std::true_type;

  template <Key K>
  std::uint64_t operator()(const K& key) const noexcept {
    return key.hash();
  }
};

}  // namespace strdict
