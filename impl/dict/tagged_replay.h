// Reads bytes as operations on a tagged dict and on the reference, and compares every answer. The
// fuzzer supplies the bytes, and so does a seeded test.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "strdict/impl/base/hash.h"
#include "strdict/impl/dict/reference.h"
#include "strdict/impl/dict/tagged.h"

namespace strdict {

// Owns memory, so that sanitizers see a key that is lost or destroyed twice. Keys share their hash
// in runs of `run`, which fills lines and makes guests.
template <bool kMovesByBytes>
class ReplayKey {
 public:
  static constexpr bool kRelocatable = kMovesByBytes;

  ReplayKey(unsigned number, unsigned run)
      : number_(std::make_shared<unsigned>(number)), hash_(hash_integer(number / run)) {}

  std::uint64_t hash() const { return hash_; }
  bool is(const ReplayKey& other) const { return number_ == other.number_; }
  bool operator==(const ReplayKey& other) const { return *number_ == *other.number_; }

 private:
  std::shared_ptr<unsigned> number_;
  std::uint64_t hash_;
};

template <Key K>
class TaggedReplay {
 public:
  explicit TaggedReplay(unsigned run) : run_(run) {}

  // Three bytes an operation. False at the first wrong answer.
  bool agrees(std::span<const std::uint8_t> bytes) {
    for (; bytes.size() >= 3; bytes = bytes.subspan(3)) {
      if (!step(bytes[0] % 16, bytes[1] * 4U, bytes[2] >> bytes[0] / 32)) return false;
      if (!same_contents()) return false;
    }
    return true;
  }

 private:
  using Dict = TaggedDict<K>;

  // Mostly the very key that was used before, and at times an equal one.
  K key(unsigned number) {
    std::optional<K>& kept = keys_[number % keys_.size()];
    if (!kept || ++value_ % 7 == 0) kept.emplace(number % keys_.size(), run_);
    return *kept;
  }

  bool step(unsigned operation, unsigned first, unsigned count) {
    switch (operation) {
      case 0:
        dict_ = Dict(dict_);
        return true;
      case 1:
        dict_.reserve(first);
        return true;
      case 2:
        reference_.clear();
        dict_ = first % 8 == 0 ? Dict() : Dict(shape_);
        return true;
      case 3:
        return batch(first, count);
      default:
        for (unsigned i = 0; i < count; ++i) {
          if (!single(operation, key(first + i))) return false;
        }
        return true;
    }
  }

  bool single(unsigned operation, const K& key) {
    switch (operation) {
      case 4:
        return dict_.popitem() == reference_.popitem();
      case 5:
        if (reference_.size() == 0) return true;
        return reference_.erase(dict_.oldest()) && dict_.erase(dict_.oldest());
      case 6:
      case 7:
      case 8:
        return dict_.erase(key) == reference_.erase(key);
      case 9:
        return dict_.get(key) == reference_.get(key);
      default:
        return dict_.set(key, value_) == reference_.set(key, value_);
    }
  }

  bool batch(unsigned first, unsigned count) {
    std::vector<K> keys;
    std::vector<Value> values;
    for (unsigned i = 0; i < count; ++i) keys.push_back(key(first + i % 200));
    values.resize(count);
    dict_.get_batch(keys, values, 0);
    for (unsigned i = 0; i < count; ++i) {
      if (values[i] != reference_.get(keys[i]).value_or(0)) return false;
      values[i] = ++value_;
    }
    dict_.set_batch(keys, values);
    for (unsigned i = 0; i < count; ++i) reference_.set(keys[i], values[i]);
    return true;
  }

  bool same_contents() const {
    const auto items = [](const auto& dict) {
      std::vector<std::pair<K, Value>> all;
      dict.for_each([&all](const K& key, Value value) { all.emplace_back(key, value); });
      return all;
    };
    return dict_.size() == reference_.size() && items(dict_) == items(reference_) &&
           dict_.check_invariants();
  }

  unsigned run_;
  Value value_ = 0;
  std::array<std::optional<K>, 1024> keys_;
  typename Dict::Shape shape_;
  Dict dict_;
  ReferenceDict<K> reference_;
};

// The first byte picks the kind of key, and how often hashes collide.
inline bool tagged_agrees_with_reference(std::span<const std::uint8_t> bytes) {
  if (bytes.empty()) return true;
  const unsigned run = std::array{1, 1, 5, 40}[bytes[0] % 4];
  if (bytes[0] / 4 % 4 == 0) return TaggedReplay<ReplayKey<false>>(run).agrees(bytes.subspan(1));
  return TaggedReplay<ReplayKey<true>>(run).agrees(bytes.subspan(1));
}

}  // namespace strdict
