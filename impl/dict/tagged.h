// An insertion-ordered dict with Python's semantics, in 32 bytes and one of three forms:
//
//   up to 16 entries   | 16 tag bytes | entries -> | key | value | key | value | ...
//   more               | index ->     | entries -> the same       tagged_index.h
//   made from a Shape  | shape ->     | values  -> | value | value | ...
//
// It is fast because a search is a few vector instructions, which nearly always leave the right
// entry or none, so its branches are predictable; because the index grows without hashing keys
// again; and because entries hold no hash. An empty dict allocates nothing.
//
// Erase and popitem take amortised constant time. Every key value is allowed. If an allocation or
// a key's copy throws, the contents stay as they were. More than kMaxSize entries are refused with
// std::length_error. A key's hash and move must not throw.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <span>
#include <utility>

#include "strdict/impl/base/choose.h"
#include "strdict/impl/dict/concept.h"
#include "strdict/impl/dict/tagged_shape.h"
#include "strdict/impl/dict/tagged_table.h"

namespace strdict {

template <Key K>
class TaggedDict {
  using Table = TaggedTable<K>;
  using Shaped = ShapedValues<K>;

 public:
  using Key = K;
  static constexpr bool kKeepsOrder = true;
  static constexpr bool kConstantErase = true;
  static constexpr std::size_t kMaxSize = Table::kMaxSize;

  // Dicts made from one shape share their keys for as long as they set them in the same order and
  // erase none.
  class Shape {
    friend TaggedDict;
    Counted<typename Shaped::SharedKeys> keys_ = Counted<typename Shaped::SharedKeys>::allocate(0);
  };

  TaggedDict() noexcept : table_() {}
  explicit TaggedDict(Shape& shape) noexcept : shaped_(shape.keys_) {}
  TaggedDict(const TaggedDict& other) {
    if (other.shares_keys()) {
      new (&shaped_) Shaped(other.shaped_);
    } else {
      new (&table_) Table(other.table_);
    }
  }
  TaggedDict(TaggedDict&& other) noexcept {
    if (other.shares_keys()) {
      new (&shaped_) Shaped(std::move(other.shaped_));
    } else {
      new (&table_) Table(std::move(other.table_));
    }
  }
  TaggedDict& operator=(TaggedDict other) noexcept {
    this->~TaggedDict();
    return *new (this) TaggedDict(std::move(other));
  }
  ~TaggedDict() {
    if (shares_keys()) {
      shaped_.~Shaped();
    } else {
      table_.~Table();
    }
  }

  bool shares_keys() const { return head().shares_keys(); }
  std::size_t size() const { return shares_keys() ? shaped_.size() : table_.size(); }

  HWY_INLINE std::optional<Value> get(const Key& key) const {
    using Result = std::optional<Value>;
    const auto absent = [] { return Result(); };
    const auto unsure = [&] {
      const Value* value = find_slowly(key);
      return value != nullptr ? Result(*value) : Result();
    };
    if (head().owns_index()) {
      const auto found = [this](std::size_t at) { return Result(table_.entries()[at].value); };
      return table_.look(key, key.hash(), found, absent, unsure);
    }
    const auto found = [this](std::size_t at) {
      if (at >= head().used) [[unlikely]]
        return Result();
      return Result(head().value_at(at));
    };
    return key_table().look(key, key.hash(), found, absent, unsure);
  }

  HWY_INLINE bool set(const Key& key, Value value) {
    if (!shares_keys()) return table_.set(key, value);
    const auto outcome = shaped_.set(key, value);
    if (outcome == Shaped::Outcome::kDoesNotFit) [[unlikely]]
      return unshare_and_set(key, value);
    return outcome == Shaped::Outcome::kAdded;
  }

  // Can fail only where a dict that shares its keys has to take its own.
  HWY_INLINE bool erase(const Key& key) {
    if (shares_keys()) [[unlikely]]
      return unshare_and_erase(key);
    return table_.erase(key);
  }

  std::optional<std::pair<Key, Value>> popitem() {
    return shares_keys() ? shaped_.popitem() : table_.popitem();
  }
  Key oldest() const { return shares_keys() ? shaped_.key_at(0) : table_.oldest(); }

  void reserve(std::size_t count) {
    if (!shares_keys()) return table_.reserve(count);
    if (count > Shaped::kMaxKeys) become(own_table(count));
  }
  void clear() { *this = TaggedDict(); }

  template <class Visit>
  HWY_INLINE void for_each(Visit&& visit) const {
    const Head head = this->head();
    const Table& keys = key_table();
    if (head.owns_index() || keys.has_holes()) [[unlikely]] {
      return table_.for_each(visit);
    }
    const std::size_t stride = head.stride();
    const std::byte* end_of_value = head.block;
    for (std::size_t position = 0; position < head.used; ++position) {
      end_of_value += stride;
      // A copy, since the visitor may extend the shape through another dict, which moves its keys.
      visit(Key(keys.entries()[position].key), simd::read<Value>(end_of_value - sizeof(Value)));
    }
  }

  void get_batch(std::span<const Key> keys, std::span<Value> out, Value missing) const {
    if (!shares_keys()) return table_.get_batch(keys, out, missing);
    for (std::size_t i = 0; i < keys.size(); ++i) out[i] = get(keys[i]).value_or(missing);
  }
  void set_batch(std::span<const Key> keys, std::span<const Value> values) {
    if (!shares_keys()) return table_.set_batch(keys, values);
    for (std::size_t i = 0; i < keys.size(); ++i) set(keys[i], values[i]);
  }

  std::size_t header_bytes() const { return 0; }
  std::size_t index_bytes() const { return shares_keys() ? 0 : table_.index_bytes(); }
  bool check_invariants() const { return shares_keys() || table_.check_invariants(); }

 private:
  using Entry = typename Table::Entry;

  // The words that both forms keep in the same places. A program's small dicts share their keys or
  // not in no predictable order, so reads choose between the two without a branch.
  struct Head {
    std::int32_t capacity;  // Shaped::kMark if the keys are shared.
    std::uint32_t used;
    const std::byte* block;  // Entries, or values alone.
    std::uintptr_t shared_keys;

    bool shares_keys() const { return capacity < 0; }
    bool owns_index() const { return capacity > std::int32_t{SmallTags::kCount}; }
    template <class T>
    T if_shared(T shared, T own) const {
      return choose_if_less(capacity, 0, shared, own);
    }
    std::size_t stride() const { return if_shared(sizeof(Value), sizeof(Entry)); }
    const Value& value_at(std::size_t position) const {
      const std::size_t end =
          if_shared((position + 1) * sizeof(Value), (position + 1) * sizeof(Entry));
      return *reinterpret_cast<const Value*>(block + end - sizeof(Value));
    }
  };
  static_assert(alignof(Entry) == alignof(Value), "a value must end its entry");

  HWY_INLINE Head head() const {
    const auto* bytes = reinterpret_cast<const std::byte*>(this);
    return {simd::read<std::int32_t>(bytes + offsetof(Head, capacity)),
            simd::read<std::uint32_t>(bytes + offsetof(Head, used)),
            simd::read<const std::byte*>(bytes + offsetof(Head, block)),
            simd::read<std::uintptr_t>(bytes + offsetof(Head, shared_keys))};
  }
  HWY_INLINE const Table& key_table() const {
    const std::uintptr_t shared = head().shared_keys + sizeof(CountedHeader);
    return *reinterpret_cast<const Table*>(
        head().if_shared(shared, reinterpret_cast<std::uintptr_t>(&table_)));
  }

  [[gnu::noinline]] const Value* find_slowly(const Key& key) const {
    const Table& keys = key_table();
    const Entry* entry = keys.find_slowly(key);
    if (entry == nullptr) return nullptr;
    const std::size_t position = entry - keys.entries().data();
    return position < head().used ? &head().value_at(position) : nullptr;
  }

  Table own_table(std::size_t room) const {
    Table table;
    table.reserve(room);
    for_each([&table](const Key& key, Value value) { table.set(key, value); });
    return table;
  }
  void become(Table table) noexcept {
    shaped_.~Shaped();
    new (&table_) Table(std::move(table));
  }

  // Both use the key before they let go of the shape, which may be what holds it.
  [[gnu::noinline]] bool unshare_and_set(const Key& key, Value value) {
    Table table = own_table(size() + 1);
    table.set(key, value);
    become(std::move(table));
    return true;
  }
  [[gnu::noinline]] bool unshare_and_erase(const Key& key) {
    if (shaped_.find(key) == nullptr) return false;
    Table table = own_table(size());
    table.erase(key);
    become(std::move(table));
    return true;
  }

  union {
    Table table_;
    Shaped shaped_;
  };
};

}  // namespace strdict
