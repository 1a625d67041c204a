// The unordered table of CPython up to 3.5: 2^k rows of 24 bytes, at most two thirds of them
// filled.
//
//   | hash | key | value |    live
//   |  -1  |     |  -1   |    never used: ends a search
//   |  -1  |     |   0   |    dummy: an erased key, which a search passes and an insertion reuses
//
// Iteration reads every row. A rebuild drops the dummies and reinserts by stored hash, in row
// order. 2.7 keeps its first eight rows inside the dict itself.
//
// Invariant: some row is never used, so every probe ends.
// Departures from CPython are listed in impl/fidelity.md.
#pragma once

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
#include "strdict/impl/dict/concept.h"
#include "strdict/impl/dict/probe.h"
#include "strdict/impl/dict/versions.h"

namespace strdict {

template <Key K, class Version>
class SparseDict {
 public:
  using Key = K;
  static constexpr bool kKeepsOrder = false;
  static constexpr bool kConstantErase = true;

  // Rows live in raw memory; the dict starts and ends each key's life.
  struct Row {
    std::uint64_t hash;
    union {
      Key key;
      // In a row with no key: what CPython would have in its hash field. Row 0's steers popitem.
      std::uint64_t finger;
    };
    Value value;

    bool live() const { return hash != kNoHash; }
    bool never_used() const { return hash == kNoHash && value == kNeverUsed; }
  };

  SparseDict() { start_table(kMinSlots); }
  SparseDict(const SparseDict& other) : SparseDict(other.slots_for_copy()) {
    for (const Row& row : other.rows()) {
      if (row.live()) place(never_used_row(row.hash), row.hash, row.key, row.value);
    }
  }
  SparseDict(SparseDict&& other) noexcept { take(other); }
  SparseDict& operator=(SparseDict other) noexcept {
    release();
    take(other);
    return *this;
  }
  ~SparseDict() { release(); }

  std::size_t size() const { return used_; }

  std::optional<Value> get(const Key& key) const {
    const Row* row = find(key);
    return row == nullptr ? std::nullopt : std::optional(row->value);
  }

  bool set(const Key& key, Value value) {
    Value* present = insert(key, value);
    if (present != nullptr) *present = value;
    return present == nullptr;
  }

  // The key's value, which is `value` if the key is new. One search.
  Value setdefault(const Key& key, Value value) {
    const Value* present = insert(key, value);
    return present == nullptr ? value : *present;
  }

  bool erase(const Key& key) {
    Row* row = find(key);
    if (row != nullptr) vacate(*row);
    return row != nullptr;
  }

  // Resumes where the last call stopped, so that emptying a dict takes one pass over its rows.
  std::optional<std::pair<Key, Value>> popitem() {
    if (used_ == 0) return std::nullopt;
    std::size_t slot = 0;
    if (!rows_[0].live()) {
      slot = rows_[0].finger >= 1 && rows_[0].finger <= mask_ ? rows_[0].finger : 1;
      while (!rows_[slot].live()) slot = slot == mask_ ? 1 : slot + 1;
    }
    std::pair<Key, Value> item(std::move(rows_[slot].key), rows_[slot].value);
    vacate(rows_[slot]);
    rows_[0].finger = slot + 1;
    return item;
  }

  void reserve(std::size_t count) {
    if (count + Version::kGrowsAfterInsert <= std::size_t{used_} + room_) return;
    std::size_t slots = round_up_slots(count);
    while (Version::capacity(slots) < count + Version::kGrowsAfterInsert) slots *= 2;
    rebuild(slots);
  }

  void clear() {
    release();
    become_empty();
  }

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (const Row& row : rows()) {
      if (row.live()) visit(row.key, row.value);
    }
  }

  std::span<const Row> rows() const { return {rows_, slots()}; }
  std::size_t slots() const { return mask_ == 0 ? 0 : std::size_t{mask_} + 1; }
  std::size_t table_bytes() const { return slots() * sizeof(Row); }
  std::size_t index_bytes() const { return owns_rows() ? slots() * sizeof(Row::hash) : 0; }
  std::size_t python_sizeof() const {
    return owns_rows() ? Version::kBytesWithTable + table_bytes() : Version::kBytesWithoutTable;
  }

  bool check_invariants() const {
    std::size_t live = 0;
    std::size_t filled = 0;
    for (const Row& row : rows()) {
      if (row.live() && (row.hash != table_hash(row.key) || find(row.key) != &row)) return false;
      live += row.live();
      filled += !row.never_used();
    }
    return live == used_ && filled + room_ == Version::capacity(slots());
  }

 private:
  static constexpr Value kNeverUsed = ~Value{0};
  static constexpr Value kDummy = 0;

  struct NoRows {};
  struct InlineRows {
    alignas(Row) std::array<std::byte, kMinSlots * sizeof(Row)> bytes;
  };

  explicit SparseDict(std::size_t slots) { start_table(slots); }

  std::size_t slots_for_copy() const {
    const bool fits = used_ + Version::kGrowsAfterInsert <= Version::capacity(kMinSlots);
    return fits ? kMinSlots : round_up_slots(Version::slots_to_copy(used_));
  }

  static constexpr bool fits_inline(std::size_t slots) {
    return Version::kFirstTableInline && slots == kMinSlots;
  }
  bool owns_rows() const { return mask_ != 0 && !fits_inline(slots()); }

  Row* find(const Key& key) const {
    const std::uint64_t hash = table_hash(key);
    for (Probe<Version> probe(hash, mask_);; probe.advance()) {
      Row& row = rows_[probe.slot()];
      if (row.hash == hash && row.key == key) return &row;
      if (row.never_used()) return nullptr;
    }
  }

  Row& never_used_row(std::uint64_t hash) {
    Probe<Version> probe(hash, mask_);
    while (rows_[probe.slot()].live()) probe.advance();
    return rows_[probe.slot()];
  }

  // Adds the key and returns null, or returns the value that it already has.
  Value* insert(const Key& key, Value value) {
    const std::uint64_t hash = table_hash(key);
    Row* target = nullptr;
    for (Probe<Version> probe(hash, mask_);; probe.advance()) {
      Row& row = rows_[probe.slot()];
      if (row.hash == hash && row.key == key) return &row.value;
      if (row.live()) continue;
      if (target == nullptr) target = &row;
      if (row.value == kNeverUsed) break;
    }
    if (room_ == 0 && target->never_used()) [[unlikely]] {
      grow();
      target = &never_used_row(hash);
    }
    place(*target, hash, key, value);
    if (Version::kGrowsAfterInsert && room_ == 0) [[unlikely]]
      grow();
    return nullptr;
  }

  void place(Row& row, std::uint64_t hash, const Key& key, Value value) {
    new (&row.key) Key(key);
    room_ -= row.value == kNeverUsed;
    row.hash = hash;
    row.value = value;
    ++used_;
  }

  void vacate(Row& row) {
    row.key.~Key();
    row.finger = std::exchange(row.hash, kNoHash);
    row.value = kDummy;
    --used_;
  }

  void grow() { rebuild(Version::slots_to_grow(used_, slots())); }

  [[gnu::noinline]] void rebuild(std::size_t wanted_slots) {
    SparseDict rebuilt(round_up_slots(wanted_slots));
    for (Row& row : std::span(rows_, slots())) {
      if (row.live()) relocate(row, rebuilt.never_used_row(row.hash));
    }
    rebuilt.used_ = std::exchange(used_, 0);
    rebuilt.room_ -= rebuilt.used_;
    release();
    take(rebuilt);
  }

  static void relocate(Row& from, Row& to) {
    to.hash = from.hash;
    to.value = from.value;
    if (from.live()) {
      relocate_key(from.key, &to.key);
    } else {
      to.finger = from.finger;
    }
  }

  void start_table(std::size_t slots) {
    void* block = fits_inline(slots) ? &inline_rows_ : allocate_bytes(slots * sizeof(Row));
    rows_ = static_cast<Row*>(std::memset(block, 0xFF, slots * sizeof(Row)));
    mask_ = static_cast<std::uint32_t>(slots - 1);
    used_ = 0;
    room_ = static_cast<std::uint32_t>(Version::capacity(slots));
  }

  // Allocates nothing. Without inline rows, one shared never-used row lets searches skip a test.
  void become_empty() noexcept {
    if constexpr (Version::kFirstTableInline) {
      start_table(kMinSlots);
    } else {
      alignas(Row) static constinit auto no_table = [] {
        std::array<std::uint8_t, sizeof(Row)> bytes{};
        bytes.fill(0xFF);
        return bytes;
      }();
      rows_ = reinterpret_cast<Row*>(no_table.data());
      mask_ = used_ = room_ = 0;
    }
  }

  void take(SparseDict& other) noexcept {
    rows_ = other.rows_;
    mask_ = other.mask_;
    used_ = other.used_;
    room_ = other.room_;
    if (fits_inline(slots())) {
      rows_ = reinterpret_cast<Row*>(&inline_rows_);
      for (std::size_t slot = 0; slot < kMinSlots; ++slot) relocate(other.rows_[slot], rows_[slot]);
    }
    other.become_empty();
  }

  void release() noexcept {
    if constexpr (!std::is_trivially_destructible_v<Key>) {
      for (Row* row = rows_; used_ != 0; ++row) {
        if (row->live()) vacate(*row);
      }
    }
    if (owns_rows()) std::free(rows_);
  }

  Row* rows_;
  std::uint32_t mask_;  // Slots - 1, or 0 with no table.
  std::uint32_t used_;
  std::uint32_t room_;  // Never-used rows that may still be filled.
  [[no_unique_address]] std::conditional_t<Version::kFirstTableInline, InlineRows, NoRows>
      inline_rows_;
};

}  // namespace strdict
