// The form of a tagged dict whose keys are the first few of a sequence that it shares:
//
//   shape:  a tagged table  "x" -> 0  "y" -> 1  "z" -> 2
//   dict:   | kMark | size | values -> | shape -> | room |        values:  | x | y |
//
// Setting the shape's next key is one comparison and one store: nothing is hashed.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <optional>
#include <span>
#include <utility>

#include "strdict/impl/base/counted.h"
#include "strdict/impl/dict/tagged_table.h"

namespace strdict {

template <Key K>
class ShapedValues {
 public:
  struct SharedKeys : CountedHeader {
    TaggedTable<K> positions;  // Never erased from, so each value is its entry's position.
  };
  enum class Outcome { kAdded, kReplaced, kDoesNotFit };

  // No table has this capacity.
  static constexpr std::uint32_t kMark = UINT32_MAX;
  // Bounds the keys that a shape keeps alive, and the room that a dict takes with its first value.
  static constexpr std::size_t kMaxKeys = 64;

  explicit ShapedValues(const Counted<SharedKeys>& keys) : keys_(keys) {}
  ShapedValues(const ShapedValues& other) : keys_(other.keys_) {
    if (other.size_ == 0) return;
    values_ = static_cast<Value*>(allocate_bytes(other.size_ * sizeof(Value)));
    std::copy_n(other.values_, other.size_, values_);
    size_ = room_ = other.size_;
  }
  // The source keeps its shape, and so stays usable.
  ShapedValues(ShapedValues&& other) noexcept
      : size_(std::exchange(other.size_, 0)),
        values_(std::exchange(other.values_, nullptr)),
        keys_(other.keys_),  // NOLINT(performance-move-constructor-init)
        room_(std::exchange(other.room_, 0)) {}
  ~ShapedValues() {
    if (room_ != 0) std::free(values_);
  }

  std::size_t size() const { return size_; }

  HWY_INLINE Value* find(const K& key) const {
    const auto* entry = keys_->positions.find(key);
    return entry != nullptr && entry->value < size_ ? values_ + entry->value : nullptr;
  }

  HWY_INLINE Outcome set(const K& key, Value value) {
    const auto shared = keys_->positions.entries();
    if (size_ == shared.size() || !identical(shared[size_].key, key)) {
      Value* present = find(key);
      if (present == nullptr) [[unlikely]]
        return set_slowly(key, value);
      *present = value;
      return Outcome::kReplaced;
    }
    return append(value);
  }

  std::optional<std::pair<K, Value>> popitem() {
    if (size_ == 0) return std::nullopt;
    std::pair<K, Value> item(key_at(size_ - 1), values_[size_ - 1]);
    --size_;
    return item;
  }

  const K& key_at(std::size_t position) const { return keys_->positions.entries()[position].key; }

 private:
  HWY_INLINE Outcome append(Value value) {
    if (size_ == room_) widen();
    values_[size_++] = value;
    return Outcome::kAdded;
  }

  // Takes room for the whole shape at once.
  void widen() {
    const std::size_t room = keys_->positions.entries().size();
    const std::size_t bytes = room * sizeof(Value);
    void* block = room_ == 0 ? std::malloc(bytes) : std::realloc(values_, bytes);
    if (block == nullptr) throw std::bad_alloc();
    values_ = static_cast<Value*>(block);
    room_ = static_cast<std::uint32_t>(room);
  }

  // Needs a key that this dict lacks.
  [[gnu::noinline]] Outcome set_slowly(const K& key, Value value) {
    TaggedTable<K>& positions = keys_->positions;
    if (const auto* entry = positions.find(key)) {
      return entry->value == size_ ? append(value) : Outcome::kDoesNotFit;
    }
    if (size_ != positions.size() || size_ == kMaxKeys) return Outcome::kDoesNotFit;
    positions.set(key, size_);
    return append(value);
  }

  [[maybe_unused]] std::uint32_t mark_ = kMark;
  std::uint32_t size_ = 0;
  Value* values_ = nullptr;
  Counted<SharedKeys> keys_;
  std::uint32_t room_ = 0;
};

}  // namespace strdict
