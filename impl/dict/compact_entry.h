// The two entry layouts of a compact dict. Entries live in raw memory: the dict starts each one's
// life, and `vacate` ends its key's and leaves a hole, whose first word is all ones.
#pragma once

#include <cstdint>
#include <cstring>
#include <utility>

#include "strdict/impl/dict/concept.h"
#include "strdict/impl/dict/probe.h"

namespace strdict {

// A pointer to an object that remembers its own hash, as a str does.
template <class K>
concept PointsAtHash =
    Key<K> && sizeof(K) == sizeof(kNoHash) && requires(const K& key) { key.is(key); };

// | hash | key | value |
template <Key K>
struct HashedEntry {
  HashedEntry(std::uint64_t hash, K key, Value value)
      : stored_hash(hash), key(std::move(key)), value(value) {}

  bool live() const { return stored_hash != kNoHash; }
  std::uint64_t hash() const { return stored_hash; }
  void vacate() {
    key.~K();
    stored_hash = kNoHash;
  }

  std::uint64_t stored_hash;
  K key;
  Value value;
};

// | key | value |, with the hash read through the key.
template <Key K>
struct BareEntry {
  BareEntry(std::uint64_t /*hash*/, K key, Value value) : key(std::move(key)), value(value) {}

  bool live() const {
    return std::memcmp(static_cast<const void*>(&key), &kNoHash, sizeof(K)) != 0;
  }
  std::uint64_t hash() const { return table_hash(key); }
  void vacate() {
    key.~K();
    std::memcpy(static_cast<void*>(&key), &kNoHash, sizeof(K));
  }

  K key;
  Value value;
};

// Identity first, then the hash, and only then the keys' contents.
template <class Entry, Key K>
bool holds_key(const Entry& entry, const K& key, std::uint64_t hash) {
  if (identical(entry.key, key)) return true;
  return !ComparesByHandle<K> && entry.hash() == hash && entry.key == key;
}

}  // namespace strdict
