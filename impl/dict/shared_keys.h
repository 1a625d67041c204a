// Key-sharing instance dicts (PEP 412), by the rules of CPython 3.11 and later.
//
//   shape, one per class:   "x" -> 0   "y" -> 1   "z" -> 2
//   each instance:          | value 0 | value 1 | value 2 | positions in insertion order: 2 0 |
//
// Instances may set their keys in any order and erase them. One whose new key no longer fits the
// shape becomes an ordinary compact dict, and so does any dict that was made without a shape.
//
// Departures from CPython are listed in impl/fidelity.md.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <span>
#include <utility>
#include <variant>

#include "strdict/impl/base/counted.h"
#include "strdict/impl/dict/compact.h"

namespace strdict {

template <Key K>
class SharedKeysDict {
  using Combined = CompactDict<K, Python314>;

  // Nothing is ever erased from it, so a key's value is also its position among the entries.
  struct SharedKeys : CountedHeader {
    Combined positions;
  };

 public:
  using Key = K;
  static constexpr bool kKeepsOrder = true;
  static constexpr bool kConstantErase = true;
  // The most attributes with which an instance still shares its class's keys in CPython.
  static constexpr std::size_t kMaxSharedKeys = 29;

  class Shape {
    friend SharedKeysDict;
    Counted<SharedKeys> keys_ = Counted<SharedKeys>::allocate(0);
  };

  SharedKeysDict() = default;
  explicit SharedKeysDict(Shape& shape) : form_(Split(shape.keys_)) {}

  bool shares_keys() const { return std::holds_alternative<Split>(form_); }

  std::size_t size() const {
    return std::visit([](const auto& form) { return form.size(); }, form_);
  }
  std::optional<Value> get(const Key& key) const {
    return std::visit([&key](const auto& form) { return form.get(key); }, form_);
  }
  bool set(const Key& key, Value value) {
    if (Split* split = std::get_if<Split>(&form_)) {
      if (const auto position = split->position_for(key)) return split->set(*position, value);
    }
    return unshared().set(key, value);
  }
  bool erase(const Key& key) {
    return std::visit([&key](auto& form) { return form.erase(key); }, form_);
  }
  std::optional<std::pair<Key, Value>> popitem() { return unshared().popitem(); }
  const Key& oldest() const {
    return std::visit([](const auto& form) -> const Key& { return form.oldest(); }, form_);
  }
  void reserve(std::size_t count) {
    if (!shares_keys() || count > kMaxSharedKeys) unshared().reserve(count);
  }
  void clear() {
    std::visit([](auto& form) { form.clear(); }, form_);
  }
  template <class Visit>
  void for_each(Visit&& visit) const {
    std::visit([&visit](const auto& form) { form.for_each(visit); }, form_);
  }

 private:
  class Split {
   public:
    explicit Split(Counted<SharedKeys> keys) : keys_(std::move(keys)) {}
    Split(const Split& other) : keys_(other.keys_), present_(other.present_), size_(other.size_) {
      if (size_ != 0) reallocate(other, other.capacity_);
    }
    // The source keeps its shape, and so stays usable.
    Split(Split&& other) noexcept : keys_(other.keys_) { swap(other); }
    Split& operator=(Split other) noexcept {
      swap(other);
      return *this;
    }
    ~Split() { std::free(values_); }

    std::size_t size() const { return size_; }

    std::optional<Value> get(const Key& key) const {
      const auto position = keys_->positions.get(key);
      return position && has(*position) ? std::optional(values_[*position]) : std::nullopt;
    }

    // Adds the key to the shape if need be. Empty if the shape is full.
    std::optional<Value> position_for(const Key& key) {
      Combined& positions = keys_->positions;
      if (positions.size() == kMaxSharedKeys) return positions.get(key);
      return positions.setdefault(key, positions.size());
    }

    bool set(std::size_t position, Value value) {
      if (position >= capacity_) [[unlikely]]
        reallocate(*this, keys_->positions.size());
      values_[position] = value;
      if (has(position)) return false;
      present_ |= 1U << position;
      order()[size_++] = static_cast<std::uint8_t>(position);
      return true;
    }

    bool erase(const Key& key) {
      const auto position = keys_->positions.get(key);
      if (!position || !has(*position)) return false;
      present_ &= ~(1U << *position);
      size_ = static_cast<std::uint8_t>(std::remove(order(), order() + size_, *position) - order());
      return true;
    }

    const Key& oldest() const { return keys_->positions.entries()[order()[0]].key; }
    void clear() { *this = Split(keys_); }

    template <class Visit>
    void for_each(Visit&& visit) const {
      const auto entries = keys_->positions.entries();
      for (const std::uint8_t position : std::span(order(), size_)) {
        visit(entries[position].key, values_[position]);
      }
    }

   private:
    bool has(std::size_t position) const { return (present_ >> position & 1) != 0; }
    std::uint8_t* order() const { return reinterpret_cast<std::uint8_t*>(values_ + capacity_); }

    // Takes `source`'s values and order into a new block with room for `capacity` of each.
    void reallocate(const Split& source, std::size_t capacity) {
      auto* values = static_cast<Value*>(allocate_bytes(capacity * (sizeof(Value) + 1)));
      if (source.size_ != 0) {
        std::memcpy(values, source.values_, source.capacity_ * sizeof(Value));
        std::memcpy(values + capacity, source.order(), source.size_);
      }
      std::free(std::exchange(values_, values));
      capacity_ = static_cast<std::uint8_t>(capacity);
    }

    void swap(Split& other) noexcept {
      std::swap(keys_, other.keys_);
      std::swap(values_, other.values_);
      std::swap(present_, other.present_);
      std::swap(size_, other.size_);
      std::swap(capacity_, other.capacity_);
    }

    Counted<SharedKeys> keys_;
    Value* values_ = nullptr;
    std::uint32_t present_ = 0;  // A bit for each position, since no value is free to mean absent.
    std::uint8_t size_ = 0;
    std::uint8_t capacity_ = 0;
  };

  Combined& unshared() {
    if (shares_keys()) [[unlikely]] {
      unshare();
    }
    return std::get<Combined>(form_);
  }

  [[gnu::noinline]] void unshare() {
    Combined combined;
    combined.reserve(size() + 1);
    for_each([&combined](const Key& key, Value value) { combined.set(key, value); });
    form_ = std::move(combined);
  }

  std::variant<Combined, Split> form_;
};

}  // namespace strdict
