// The insertion-ordered table of CPython 3.6 and later. One block holds:
//
//   | indices: 2^k integers of 1, 2 or 4 bytes | entries: room for two thirds as many |
//      -1   1  -1  -2  -1   0  -1  -1            [0] "name"   [1] "age"   [2] hole
//
// An index is an entry's position, -1 if never used, or -2 for a dummy. Searches probe the indices;
// iteration reads only the entries. Erasing leaves a dummy, which an insertion may reuse, and a
// hole, which stays until the next rebuild.
//
// Invariant: some index is never used, so every probe ends.
// Departures from CPython are listed in impl/fidelity.md.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

#include "strdict/impl/base/counted.h"
#include "strdict/impl/dict/compact_entry.h"
#include "strdict/impl/dict/concept.h"
#include "strdict/impl/dict/probe.h"
#include "strdict/impl/dict/versions.h"

namespace strdict {

template <Key K, class Version>
class CompactDict {
 public:
  using Key = K;
  using Entry = std::conditional_t<PointsAtHash<K> && !Version::kStoresTextHashes, BareEntry<K>,
                                   HashedEntry<K>>;
  static constexpr bool kKeepsOrder = true;
  static constexpr bool kConstantErase = true;
  static constexpr int kNeverUsed = -1;
  static constexpr int kDummy = -2;

  CompactDict() : CompactDict(kFirstSlots) {}
  CompactDict(const CompactDict& other) : CompactDict(other.slots_for_copy()) {
    if (other.clones()) {
      clone(other);
      return;
    }
    for (const Entry& entry : other.entries()) {
      if (entry.live()) append(entry.hash(), entry.key, entry.value);
    }
    build_indices();
  }
  CompactDict(CompactDict&& other) noexcept : table_(std::exchange(other.table_, {})) {}
  CompactDict& operator=(CompactDict other) noexcept {
    std::swap(table_, other.table_);
    return *this;
  }
  ~CompactDict() {
    if constexpr (!std::is_trivially_destructible_v<Key>) {
      for_each([](const Key& key, Value) { key.~Key(); });
    }
    if (slots() != 0) std::free(table_.block);
  }

  std::size_t size() const { return table_.used; }

  std::optional<Value> get(const Key& key) const {
    const Entry* entry = with_indices([&](auto* indices) { return find(indices, key).entry; });
    return entry == nullptr ? std::nullopt : std::optional(entry->value);
  }

  bool set(const Key& key, Value value) {
    Entry* present = insert(key, value);
    if (present != nullptr) present->value = value;
    return present == nullptr;
  }

  // The key's value, which is `value` if the key is new. One search.
  Value setdefault(const Key& key, Value value) {
    const Entry* present = insert(key, value);
    return present == nullptr ? value : present->value;
  }

  bool erase(const Key& key) {
    return with_indices([&](auto* indices) {
      const Found found = find(indices, key);
      if (found.entry == nullptr) return false;
      indices[found.slot] = kDummy;
      found.entry->vacate();
      --table_.used;
      return true;
    });
  }

  std::optional<std::pair<Key, Value>> popitem() {
    if (size() == 0) return std::nullopt;
    std::uint32_t position = table_.appended - 1;
    while (!first_entry()[position].live()) --position;
    Entry& entry = first_entry()[position];
    with_indices([&](auto* indices) {
      Probe<Version> probe(entry.hash(), table_.mask);
      while (std::cmp_not_equal(indices[probe.slot()], position)) probe.advance();
      indices[probe.slot()] = kDummy;
    });
    std::pair<Key, Value> item(std::move(entry.key), entry.value);
    entry.vacate();
    table_.appended = position;
    --table_.used;
    return item;
  }

  // Walks over the holes at the front on every call, as next(iter(d)) does.
  const Key& oldest() const { return std::ranges::find_if(entries(), &Entry::live)->key; }

  void reserve(std::size_t count) {
    if (count > size() + table_.room) rebuild(Version::slots_to_copy(std::min(count, kMaxSlots)));
  }

  void clear() { *this = CompactDict(0); }

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (const Entry& entry : entries()) {
      if (entry.live()) visit(entry.key, entry.value);
    }
  }

  std::size_t slots() const { return table_.mask == 0 ? 0 : std::size_t{table_.mask} + 1; }
  std::size_t index_width() const {
    return with_indices([](auto* indices) { return sizeof(*indices); });
  }
  std::int32_t index(std::size_t slot) const {
    return with_indices([slot](auto* indices) { return std::int32_t{indices[slot]}; });
  }
  // Holes included.
  std::span<const Entry> entries() const { return {first_entry(), table_.appended}; }
  std::size_t table_bytes() const {
    return slots() * index_width() + Version::capacity(slots()) * sizeof(Entry);
  }
  // The indices and any stored hashes.
  std::size_t index_bytes() const {
    return table_bytes() - Version::capacity(slots()) * sizeof(BareEntry<K>);
  }
  std::size_t python_sizeof() const {
    return slots() == 0 ? Version::kBytesWithoutTable : Version::kBytesWithTable + table_bytes();
  }

  bool check_invariants() const {
    std::size_t live = 0;
    for (const Entry& entry : entries()) {
      if (!entry.live()) continue;
      ++live;
      const Found found = with_indices([&](auto* indices) { return find(indices, entry.key); });
      if (found.entry != &entry || entry.hash() != table_hash(entry.key)) return false;
    }
    std::size_t pointing = 0;
    std::size_t filled = 0;
    for (std::size_t slot = 0; slot < slots(); ++slot) {
      pointing += index(slot) >= 0;
      filled += index(slot) != kNeverUsed;
    }
    return live == size() && pointing == live &&
           std::max(filled, entries().size()) + table_.room <= Version::capacity(slots());
  }

 private:
  static constexpr std::size_t kFirstSlots = Version::kStartsWithTable ? kMinSlots : 0;
  // A dict with no table points here, so that a search needs no test for it. Never written.
  alignas(Entry) static constinit inline std::array<std::int8_t, kMinSlots> no_table = {kNeverUsed};

  struct Table {
    void* block = no_table.data();
    std::uint32_t mask = 0;  // Slots - 1, or 0 with no table.
    std::uint32_t used = 0;
    std::uint32_t appended = 0;  // Entries and holes.
    std::uint32_t room = 0;      // Insertions left before a rebuild.
  };

  struct Found {
    Entry* entry;  // Null if the key is absent.
    std::size_t slot;
  };

  explicit CompactDict(std::size_t slots) {
    if (slots == 0) return;
    table_.mask = static_cast<std::uint32_t>(slots - 1);
    table_.room = static_cast<std::uint32_t>(Version::capacity(slots));
    table_.block = allocate_bytes(table_bytes());
    std::memset(table_.block, kNeverUsed, slots * index_width());
  }

  // Picks the index type once, so that each loop is compiled for one width.
  template <class Action>
  [[gnu::always_inline]] decltype(auto) with_indices(Action&& action) const {
    if (table_.mask <= INT8_MAX) return action(static_cast<std::int8_t*>(table_.block));
    if (table_.mask <= INT16_MAX) return action(static_cast<std::int16_t*>(table_.block));
    return action(static_cast<std::int32_t*>(table_.block));
  }

  template <class Index>
  Entry* entries_after(Index* indices) const {
    return reinterpret_cast<Entry*>(indices + (table_.mask | (kMinSlots - 1)) + 1);
  }
  Entry* first_entry() const {
    return with_indices([&](auto* indices) { return entries_after(indices); });
  }

  // For an absent key with `kForInsert`, the slot is the first dummy or never-used one on its path.
  template <bool kForInsert = false, class Index>
  [[gnu::always_inline]] Found find(Index* indices, const Key& key) const {
    const std::uint64_t hash = table_hash(key);
    Entry* entries = entries_after(indices);
    std::size_t first_dummy = kMaxSlots;
    for (Probe<Version> probe(hash, table_.mask);; probe.advance()) {
      const Index position = indices[probe.slot()];
      if (position >= 0) {
        if (holds_key(entries[position], key, hash)) return {entries + position, probe.slot()};
      } else if (position == kNeverUsed) {
        return {nullptr, first_dummy == kMaxSlots ? probe.slot() : first_dummy};
      } else if (kForInsert && first_dummy == kMaxSlots) {
        first_dummy = probe.slot();
      }
    }
  }

  // Adds the key and returns null, or returns the entry that already has it.
  Entry* insert(const Key& key, Value value) {
    return with_indices([&]<class Index>(Index* indices) {
      const Found found = find<true>(indices, key);
      if (found.entry != nullptr) return found.entry;
      if (table_.room == 0) [[unlikely]] {
        grow_and_append(key, value);
      } else {
        append(table_hash(key), key, value);
        indices[found.slot] = static_cast<Index>(table_.appended - 1);
      }
      return found.entry;
    });
  }

  [[gnu::always_inline]] void append(std::uint64_t hash, const Key& key, Value value) {
    new (first_entry() + table_.appended) Entry(hash, key, value);
    ++table_.appended;
    ++table_.used;
    --table_.room;
  }

  [[gnu::noinline]] void grow_and_append(const Key& key, Value value) {
    rebuild(Version::slots_to_grow(size(), slots()));
    append(table_hash(key), key, value);
    build_indices(table_.appended - 1);
  }

  [[gnu::noinline]] void rebuild(std::size_t wanted_slots) {
    CompactDict rebuilt(round_up_slots(wanted_slots));
    Entry* to = rebuilt.first_entry();
    if (Relocatable<Key> && table_.appended == table_.used) {
      std::memcpy(static_cast<void*>(to), entries().data(), entries().size_bytes());
    } else {
      for (Entry& entry : std::span(first_entry(), table_.appended)) {
        if (!entry.live()) continue;
        new (to++) Entry(std::move(entry));
        entry.vacate();  // NOLINT(bugprone-use-after-move): destroys the moved-from key.
      }
    }
    rebuilt.table_.used = rebuilt.table_.appended = table_.used;
    rebuilt.table_.room -= table_.used;
    rebuilt.build_indices();
    table_.appended = 0;
    std::swap(table_, rebuilt.table_);
  }

  // Points an index at each entry from `first` on. Needs a table without holes or dummies.
  void build_indices(std::size_t first = 0) {
    with_indices([&, first, table = table_]<class Index>(Index* indices) {
      const Entry* entries = entries_after(indices);
      for (std::size_t position = first; position < table.appended; ++position) {
        Probe<Version> probe(entries[position].hash(), table.mask);
        while (indices[probe.slot()] != kNeverUsed) probe.advance();
        indices[probe.slot()] = static_cast<Index>(position);
      }
    });
  }

  // A table that is at most a third holes is copied as it is, with no probing.
  bool clones() const {
    return Version::kClonesOnCopy && size() != 0 && size() >= entries().size() * 2 / 3;
  }
  std::size_t slots_for_copy() const {
    if (size() == 0) return kFirstSlots;
    return clones() ? slots() : round_up_slots(Version::slots_to_copy(size()));
  }
  void clone(const CompactDict& other) {
    std::memcpy(table_.block, other.table_.block,
                slots() * index_width() + other.entries().size_bytes());
    table_.used = other.table_.used;
    table_.room = other.table_.room;
    if constexpr (!std::is_trivially_copyable_v<Key>) {
      Entry* to = first_entry();
      for (const Entry& entry : other.entries()) {
        if (entry.live()) new (&to[table_.appended].key) Key(entry.key);
        ++table_.appended;
      }
    }
    table_.appended = other.table_.appended;
  }

  Table table_;
};

}  // namespace strdict
