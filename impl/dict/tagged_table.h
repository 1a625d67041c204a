// The operations of a tagged dict that owns its keys.
//
// Only two outcomes of a search are inlined: the first candidate is the key, or there is surely
// none. Second candidates and further lines are out of line.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <span>
#include <utility>

#include "strdict/impl/dict/tagged_storage.h"

namespace strdict {

template <Key K>
class TaggedTable : public TaggedStorage<K> {
  using Storage = TaggedStorage<K>;
  using Storage::capacity_, Storage::used_, Storage::entries_, Storage::tags_, Storage::index_;
  using Storage::is_small, Storage::holes;

 public:
  using typename Storage::Entry;

  // The inlined part of a search. Returns found(position), absent() or unsure().
  template <class Found, class Absent, class Unsure>
  HWY_INLINE auto look(const K& key, std::uint64_t hash, Found found, Absent absent,
                       Unsure unsure) const {
    std::size_t position = 0;
    if (is_small()) {
      const std::uint32_t positions = tags_.matching(hash);
      if (positions == 0) return absent();
      position = std::countr_zero(std::uint64_t{positions});
    } else {
      const auto candidate = index_.glance(hash);
      if (!candidate.exists) [[unlikely]] {
        if (rarely(candidate.line->spilled(hash))) return unsure();
        return absent();
      }
      position = candidate.position;
    }
    const K& stored = entries_[position].key;
    if (!identical(stored, key)) [[unlikely]] {
      if (ComparesByHandle<K> || rarely(!(stored == key))) return unsure();
    }
    return found(position);
  }

  // The whole search, for when `look` is unsure. Null if the key is absent.
  [[gnu::noinline]] Entry* find_slowly(const K& key) const {
    const std::uint64_t hash = key.hash();
    if (!is_small()) {
      const auto found = search(key, hash);
      return found.exists ? entries_ + found.position : nullptr;
    }
    for (std::uint32_t positions = tags_.matching(hash); positions != 0;
         positions &= positions - 1) {
      Entry* entry = entries_ + std::countr_zero(positions);
      if (entry->key == key) return entry;
    }
    return nullptr;
  }

  HWY_INLINE Entry* find(const K& key) const { return find(key, key.hash()); }

  HWY_INLINE bool set(const K& key, Value value) { return set(key, value, key.hash()); }
  HWY_INLINE bool set(const K& key, Value value, std::uint64_t hash) {
    if (Entry* present = find(key, hash)) {
      present->value = value;
      return false;
    }
    // Two calls, so that the usual one reuses what the search has computed.
    if (used_ == capacity_) [[unlikely]] {
      this->make_room();
      append(key, value, hash);
    } else {
      append(key, value, hash);
    }
    return true;
  }

  HWY_INLINE bool erase(const K& key) {
    const std::uint64_t hash = key.hash();
    if (is_small()) {
      Entry* entry = find(key, hash);
      if (entry == nullptr) return false;
      tags_.remove(entry - entries_);
      entry->~Entry();
      return true;
    }
    const auto found = index_.glance(hash);
    if (!found.exists || !identical(entries_[found.position].key, key)) [[unlikely]] {
      return erase_slowly(key, hash);
    }
    const std::uint32_t position = found.position;
    index_.remove_at_home(found);
    vacate(position);
    return true;
  }

  std::optional<std::pair<K, Value>> popitem() {
    if (this->size() == 0) return std::nullopt;
    if (is_small()) {
      used_ = std::bit_width(tags_.live()) - 1;
      tags_.remove(used_);
    } else {
      used_ = holes().pop(used_);
      index_.remove(index_.search(entries_[used_].key.hash(),
                                  [this](std::uint32_t position) { return position == used_; }));
    }
    Entry& entry = entries_[used_];
    std::pair<K, Value> item(std::move(entry.key), entry.value);
    entry.~Entry();
    // Popped positions are used again, so no lack of room would ever clear their spill bits.
    if (!is_small() && holes().popped() > capacity_) this->tidy();
    return item;
  }

  const K& oldest() const {
    assert(this->size() != 0);
    return entries_[is_small() ? std::countr_zero(tags_.live()) : holes().oldest()].key;
  }

  template <class Visit>
  HWY_INLINE void for_each(Visit&& visit) const {
    const Entry* entries = entries_;
    this->for_each_live([&](std::size_t at) { visit(entries[at].key, entries[at].value); });
  }
  bool has_holes() const { return this->size() != used_; }

  // Holes included.
  std::span<const Entry> entries() const { return {entries_, used_}; }

  // Three loads stand between a key and its value. Each starts kAhead keys before it is needed.
  void get_batch(std::span<const K> keys, std::span<Value> out, Value missing) const {
    assert(out.size() >= keys.size());
    const auto answer = [&](std::size_t i, const Entry* entry) {
      out[i] = entry != nullptr ? entry->value : missing;
    };
    if (used_ < kCachedSize) {
      for (std::size_t i = 0; i < keys.size(); ++i) answer(i, find(keys[i]));
      return;
    }
    std::array<std::uint64_t, 2 * kAhead> hashes;
    std::array<const Entry*, kAhead> guesses;
    // A few in a hundred need another line or entry. They wait, to load those side by side too.
    std::array<std::size_t, kAhead> put_off;
    std::size_t waiting = 0;
    const auto catch_up = [&] {
      const auto places = std::span(put_off).first(std::exchange(waiting, 0));
      for (const std::size_t at : places) prefetch_candidates(keys[at].hash());
      for (const std::size_t at : places) answer(at, find_slowly(keys[at]));
    };
    const std::size_t count = keys.size();
    for (std::size_t i = 0; i < count + 2 * kAhead; ++i) {
      // An index that is still negative wraps round, and fails its test.
      if (const std::size_t at = i - 2 * kAhead; at < count) {
        const Entry* guess = guesses[i % kAhead];
        const std::uint64_t hash = hashes[at % hashes.size()];
        if (guess != nullptr ? guess->key == keys[at] : !index_.spilled(hash)) [[likely]] {
          answer(at, guess);
        } else {
          index_.prefetch_next(hash);
          put_off[waiting++] = at;
          if (waiting == put_off.size()) catch_up();
        }
      }
      if (const std::size_t at = i - kAhead; at < count) {
        const auto found = index_.glance(hashes[at % hashes.size()]);
        guesses[i % kAhead] = found.exists ? entries_ + found.position : nullptr;
        __builtin_prefetch(guesses[i % kAhead]);
      }
      if (i < count) hashes[i % hashes.size()] = start_loading(keys, i);
    }
    catch_up();
  }

  // Makes room as if every key were new.
  void set_batch(std::span<const K> keys, std::span<const Value> values) {
    assert(values.size() >= keys.size());
    const std::size_t most = this->size() + keys.size();
    if (keys.size() > this->size() / 4) this->reserve(std::min(most, Storage::kMaxSize));
    if (capacity_ < kCachedSize) {
      for (std::size_t i = 0; i < keys.size(); ++i) set(keys[i], values[i]);
      return;
    }
    std::array<std::uint64_t, 2 * kAhead> hashes;
    for (std::size_t i = 0; i < keys.size() + hashes.size(); ++i) {
      std::uint64_t& hash = hashes[i % hashes.size()];
      if (i >= hashes.size()) set(keys[i - hashes.size()], values[i - hashes.size()], hash);
      if (i < keys.size()) hash = start_loading(keys, i);
    }
  }

  bool check_invariants() const {
    std::size_t live = 0;
    bool sound = used_ <= capacity_;
    for_each([&](const K& key, Value) {
      const Entry* found = find(key);
      sound = sound && found != nullptr && &found->key == &key && (live != 0 || &oldest() == &key);
      ++live;
    });
    if (!is_small()) {
      sound = sound && capacity_ <= index_.lines() * Storage::Index::kWordsPerLine;
    }
    return sound && live == this->size();
  }

 private:
  // Both chosen on `hit-batch` and `build-bulk`. Prefetching gains nothing in a smaller table.
  static constexpr std::size_t kAhead = 32;
  static constexpr std::size_t kCachedSize = 16384;

  HWY_INLINE std::uint64_t start_loading(std::span<const K> keys, std::size_t i) const {
    if (i + kAhead < keys.size()) prefetch_key(keys[i + kAhead]);
    const std::uint64_t hash = keys[i].hash();
    index_.prefetch(hash);
    return hash;
  }

  [[gnu::noinline]] void prefetch_candidates(std::uint64_t hash) const {
    index_.search(hash, [this](std::uint32_t at) {
      __builtin_prefetch(entries_ + at);
      asm volatile("");  // Or GCC takes the whole search for one with no effect.
      return false;
    });
  }

  HWY_INLINE static bool rarely(bool condition) {
    return __builtin_expect_with_probability(condition, 1, 0.01);
  }

  HWY_INLINE Entry* find(const K& key, std::uint64_t hash) const {
    return look(
        key, hash, [this](std::size_t position) { return entries_ + position; },
        []() -> Entry* { return nullptr; }, [&] { return find_slowly(key); });
  }

  // Reads the table before it writes the entry, which the compiler fears may overlap the table.
  HWY_INLINE void append(const K& key, Value value, std::uint64_t hash) {
    const std::uint32_t position = used_;
    Entry* const room = entries_ + position;
    if (is_small()) {
      new (room) Entry{key, value};
      tags_.add(hash, position);
    } else {
      const auto home = index_.glance(hash);
      new (room) Entry{key, value};
      index_.add(home, hash, position);
    }
    used_ = position + 1;
  }

  HWY_INLINE auto search(const K& key, std::uint64_t hash) const {
    return index_.search(hash, [&](std::uint32_t at) { return entries_[at].key == key; });
  }

  [[gnu::noinline]] bool erase_slowly(const K& key, std::uint64_t hash) {
    const auto found = search(key, hash);
    if (!found.exists) return false;
    const std::uint32_t position = found.position;
    index_.remove(found);
    vacate(position);
    return true;
  }

  // A table that is three quarters holes gives its memory back.
  HWY_INLINE void vacate(std::uint32_t position) {
    holes().add(position);
    entries_[position].~Entry();
    if (index_.size() < used_ / 4) [[unlikely]]
      this->tidy();
  }
};

}  // namespace strdict
