// The memory of a tagged table, and every change to its size. A dict object is 32 bytes:
//
//   | capacity | used | entries -> | 16 tags, or for a capacity above 16, the index -> |
//
// Entries are | key | value | in insertion order, with no stored hash. `used` counts holes too.
// Whatever allocates does so before it changes anything.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "strdict/impl/base/counted.h"
#include "strdict/impl/dict/concept.h"
#include "strdict/impl/dict/tagged_holes.h"
#include "strdict/impl/dict/tagged_index.h"
#include "strdict/impl/dict/tagged_small.h"

namespace strdict {

template <Key K>
class TaggedStorage {
 public:
  struct Entry {
    K key;
    Value value;
  };
  using Index = TagIndex<4>;
  static constexpr std::size_t kMaxSize = Index::kMaxLines * Index::kWordsPerLine;

  static_assert(std::is_nothrow_move_constructible_v<K> && noexcept(std::declval<K&>().~K()));
  static_assert(alignof(Entry) <= alignof(std::max_align_t));

  TaggedStorage() = default;
  TaggedStorage(const TaggedStorage& other) : TaggedStorage() {
    if (other.used_ != 0) copy(other);
  }
  TaggedStorage(TaggedStorage&& other) noexcept { take(other); }
  TaggedStorage& operator=(TaggedStorage other) noexcept {
    this->~TaggedStorage();
    new (this) TaggedStorage(std::move(other));
    return *this;
  }
  ~TaggedStorage() {
    if (capacity_ == 0) return;
    if constexpr (!std::is_trivially_destructible_v<K>) {
      for_each_live([this](std::size_t position) { entries_[position].~Entry(); });
    }
    std::free(entries_);
    if (!is_small()) index_.release();
  }

  std::size_t size() const { return is_small() ? std::popcount(tags_.live()) : index_.size(); }

  void reserve(std::size_t count) {
    if (count <= size() + (capacity_ - used_)) return;
    if (count > kMaxSize) refuse();
    // At least a step, so that many small reservations do not each copy the entries.
    resize(std::max(count, next_capacity(size())));
  }

  std::size_t index_bytes() const {
    return is_small() ? 0 : Index::block_bytes(index_.lines(), holes_bytes(index_.lines()));
  }

 protected:
  bool is_small() const { return capacity_ <= SmallTags::kCount; }
  Holes holes() const { return Holes(index_.trailer()); }

  template <class Visit>
  HWY_INLINE void for_each_live(Visit&& visit) const {
    const std::size_t used = used_;
    if (is_small()) {
      for (std::size_t position = 0; position < used; ++position) {
        if (tags_.has(position)) visit(position);
      }
    } else if (index_.size() == used) {
      for (std::size_t position = 0; position < used; ++position) visit(position);
    } else {
      holes().for_each_live(used, visit);
    }
  }

  // Needs used_ == capacity_. Closing holes leaves room for about as many again as are live.
  HWY_INLINE void make_room() {
    if (capacity_ != 0) return grow();
    entries_ = allocate_entries(kFirstCapacity);
    capacity_ = kFirstCapacity;
  }

  // Closes the holes, and clears the spill bits that erased keys left. Goes without if memory is
  // short, so that erasing never fails.
  [[gnu::noinline]] void tidy() noexcept {
    try {
      rebuild(roomy_capacity(size()));
    } catch (const std::bad_alloc&) {
      return;
    }
  }

  std::uint32_t capacity_ = 0;  // First: TaggedDict tells its two forms apart by this word.
  std::uint32_t used_ = 0;
  Entry* entries_ = nullptr;
  union {
    SmallTags tags_{};
    Index index_;
  };

 private:
  // Chosen on `build` of 5 keys, for time against bytes.
  static constexpr std::size_t kFirstCapacity = 8;
  // Chosen on `churn` of string keys beyond the cache.
  static constexpr std::uint32_t kKeysAhead = 32;

  [[noreturn]] static void refuse() {
    throw std::length_error("a tagged dict holds at most 805306368 entries");
  }

  // Four steps to a doubling, none under 16 entries. They include each size that fills an index.
  static std::size_t next_capacity(std::size_t count) {
    if (count < kFirstCapacity) return count + 1;
    const std::size_t step = std::max<std::size_t>(std::bit_floor(count) / 4, SmallTags::kCount);
    return std::min((count | (step - 1)) + 1, kMaxSize);
  }
  // Twice the size, or a little less where that saves doubling the index. Chosen on `churn`.
  static std::size_t roomy_capacity(std::size_t size) {
    if (size <= 12) return size <= 2 ? kFirstCapacity : SmallTags::kCount;
    const std::size_t lines = lines_for(std::min(size + size / 2, kMaxSize));
    return std::min(next_capacity(2 * size), lines * Index::kWordsPerLine);
  }
  static std::size_t lines_for(std::size_t capacity) {
    return std::bit_ceil((capacity + Index::kWordsPerLine - 1) / Index::kWordsPerLine);
  }
  static std::size_t holes_bytes(std::size_t lines) {
    return Holes::bytes(lines * Index::kWordsPerLine);
  }

  static Entry* allocate_entries(std::size_t capacity) {
    return static_cast<Entry*>(allocate_bytes(capacity * sizeof(Entry)));
  }

  // Frees a new index unless it is kept.
  class NewIndex {
   public:
    explicit NewIndex(std::size_t lines) : owned_(lines != 0) {
      if (owned_) index_ = Index::allocate(lines, holes_bytes(lines));
    }
    NewIndex(const NewIndex&) = delete;
    ~NewIndex() {
      if (owned_) index_.release();
    }
    Index keep() {
      owned_ = false;
      return index_;
    }

   private:
    Index index_{};
    bool owned_;
  };

  static void relocate(Entry& from, Entry* to) {
    if constexpr (Relocatable<K>) {
      std::memmove(static_cast<void*>(to), &from, sizeof(Entry));
    } else if (&from != to) {
      new (to) Entry(std::move(from));
      from.~Entry();  // NOLINT(bugprone-use-after-move): ends the moved-from entry's life.
    }
  }

  void take(TaggedStorage& other) {
    capacity_ = std::exchange(other.capacity_, 0);
    used_ = std::exchange(other.used_, 0);
    entries_ = std::exchange(other.entries_, nullptr);
    std::memcpy(&tags_, &other.tags_, sizeof(tags_));
    other.tags_ = {};
  }

  auto hash_at() const {
    return [entries = entries_](std::uint32_t position) { return entries[position].key.hash(); };
  }

  [[gnu::noinline]] void grow() {
    const std::size_t live = size();
    if (live == kMaxSize) refuse();
    if (live == used_) return resize(std::max(next_capacity(live), kFirstCapacity));
    rebuild(roomy_capacity(live));
  }

  // Keeps the index, or splits it, where no entry changes its position.
  void resize(std::size_t capacity) {
    const bool stays_small = capacity <= SmallTags::kCount;
    if (!Relocatable<K> || size() != used_ || is_small() != stays_small) return rebuild(capacity);
    const std::size_t lines = lines_for(capacity);
    if (stays_small || lines <= index_.lines()) return reallocate_entries(capacity);
    if (lines > 2 * index_.lines()) return rebuild(capacity);

    NewIndex doubled(lines);
    reallocate_entries(capacity);
    Index half = std::exchange(index_, doubled.keep());
    index_.split_from(half, hash_at());
    holes().reset(lines * Index::kWordsPerLine);
    half.release();
  }

  void reallocate_entries(std::size_t capacity) {
    void* block = std::realloc(static_cast<void*>(entries_), capacity * sizeof(Entry));
    if (block == nullptr) throw std::bad_alloc();
    entries_ = static_cast<Entry*>(block);
    capacity_ = static_cast<std::uint32_t>(capacity);
  }

  // Closes the holes and hashes every key again. Reuses each block whose size stays the same.
  void rebuild(std::size_t capacity) {
    const std::size_t old_lines = is_small() ? 0 : index_.lines();
    const std::size_t lines = capacity <= SmallTags::kCount ? 0 : lines_for(capacity);
    NewIndex index(lines == old_lines ? 0 : lines);
    Entry* const from = entries_;
    Entry* const to = capacity == capacity_ ? from : allocate_entries(capacity);

    std::uint32_t count = 0;
    for_each_live([&](std::size_t position) { relocate(from[position], to + count++); });
    if (to != from) std::free(from);
    entries_ = to;
    used_ = count;
    capacity_ = static_cast<std::uint32_t>(capacity);

    if (lines != old_lines && old_lines != 0) index_.release();
    if (lines == 0) {
      SmallTags tags{};
      for (std::uint32_t position = 0; position < count; ++position) {
        tags.add(to[position].key.hash(), position);
      }
      tags_ = tags;
      return;
    }
    if (lines != old_lines) index_ = index.keep();
    const auto hash_and_load_ahead = [to, last = count - 1](std::uint32_t position) {
      prefetch_key(to[std::min(position + kKeysAhead, last)].key);
      return to[position].key.hash();
    };
    index_.fill(count, static_cast<std::uint8_t*>(index_.trailer()), hash_and_load_ahead);
    holes().reset(lines * Index::kWordsPerLine);
  }

  // Copies the index as it is, holes and all, so no key is hashed.
  void copy(const TaggedStorage& other) {
    const std::size_t lines = other.is_small() ? 0 : other.index_.lines();
    const std::uint32_t capacity = std::max(other.used_, lines == 0 ? 0 : SmallTags::kCount + 1);
    NewIndex index(lines);
    std::unique_ptr<Entry, decltype([](Entry* block) { std::free(block); })> entries(
        allocate_entries(capacity));
    other.copy_entries_to(entries.get());
    entries_ = entries.release();
    capacity_ = capacity;
    used_ = other.used_;
    if (lines == 0) {
      tags_ = other.tags_;
    } else {
      index_ = index.keep();
      index_.copy_from(other.index_, holes_bytes(lines));
    }
  }

  void copy_entries_to(Entry* to) const {
    if constexpr (std::is_trivially_copyable_v<K>) {
      std::memcpy(to, entries_, used_ * sizeof(Entry));
    } else {
      std::size_t reached = 0;
      try {
        for_each_live([&](std::size_t position) {
          reached = position;
          new (to + position) Entry(entries_[position]);
        });
      } catch (...) {
        for_each_live([&](std::size_t position) {
          if (position < reached) to[position].~Entry();
        });
        throw;
      }
    }
  }
};

}  // namespace strdict
