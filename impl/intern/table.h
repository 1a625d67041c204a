// CPython's interning pool: a dict that maps each string to itself.
//
// `intern` builds the string, looks it up, and drops it again if an equal one is there. The table's
// reference is not counted, so a string leaves the pool with its last key. A key is the string's
// own 8-byte handle; the string's header names its pool, so that the last key can find the table.
// Strings that the string type already shares, such as single characters, stay out of the table.
//
// Departures from CPython are listed in impl/fidelity.md.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "strdict/impl/dict/concept.h"
#include "strdict/impl/string/concept.h"

namespace strdict {

template <CountedString S, template <class> class Table>
class InternPool {
 public:
  static constexpr bool kCanonical = true;
  static constexpr bool kReclaims = true;

  // Keeps its string to itself: a plain copy could outlive the last key, and the table's entry.
  class Key {
   public:
    static constexpr bool kComparesByHandle = true;
    static constexpr bool kRelocatable = Relocatable<S>;

    Key(const Key&) = default;
    Key(Key&&) noexcept = default;
    Key& operator=(Key other) noexcept {
      std::swap(text_, other.text_);
      return *this;
    }
    ~Key() {
      const CountedHeader* header = text_.counted_header();
      if (header != nullptr && header->references == 1) [[unlikely]]
        leave(text_);
    }

    std::uint64_t hash() const { return text_.hash(); }
    bool is(const Key& other) const {
      return text_.counted_header() == other.text_.counted_header();
    }
    bool operator==(const Key& other) const { return is(other); }
    void prefetch() const { __builtin_prefetch(text_.counted_header()); }
    std::uint32_t references() const { return text_.counted_header()->references; }

   private:
    friend InternPool;
    explicit Key(S text) : text_(std::move(text)) {}

    S text_;
  };

  InternPool() : number_(free_number()) { pools[number_] = this; }
  InternPool(const InternPool&) = delete;
  InternPool& operator=(const InternPool&) = delete;
  ~InternPool() { pools[number_] = nullptr; }

  Key intern(std::string_view utf8) {
    S text = S::from_utf8(utf8).value();
    CountedHeader* header = text.counted_header();
    if (header->references > 1) return Key(std::move(text));
    const Value mine = as_value(text);
    const Value pooled = find_or_add(text, mine);
    if (pooled != mine) return Key(string_in(pooled));
    header->pool = number_;
    --header->references;
    return Key(std::move(text));
  }

  void append_text(const Key& key, std::string& out) const { key.text_.append_utf8(out); }
  std::size_t size() const { return table_.size(); }

 private:
  static_assert(sizeof(S) == sizeof(Value), "the table's values hold the strings' handles");

  static Value as_value(const S& text) {
    Value value = 0;
    std::memcpy(&value, static_cast<const void*>(&text), sizeof(S));
    return value;
  }
  static S string_in(Value value) {
    alignas(S) std::array<std::byte, sizeof(S)> borrowed;
    std::memcpy(borrowed.data(), &value, sizeof(S));
    return *std::launder(reinterpret_cast<const S*>(borrowed.data()));
  }

  Value find_or_add(const S& text, Value value) {
    if constexpr (requires { table_.setdefault(text, value); }) {
      return table_.setdefault(text, value);
    } else {
      if (const auto present = table_.get(text)) return *present;
      table_.set(text, value);
      return value;
    }
  }

  // Counts the table's reference again, for the table to drop.
  [[gnu::noinline]] static void leave(const S& text) {
    CountedHeader* header = text.counted_header();
    ++header->references;
    pools[header->pool]->table_.erase(text);
  }

  static std::uint16_t free_number() {
    for (std::size_t number = 1; number < pools.size(); ++number) {
      if (pools[number] == nullptr) return static_cast<std::uint16_t>(number);
    }
    throw std::length_error("at most 65535 interning pools of one type can be alive");
  }

  // Static, so that no heap is charged to the first pool.
  static constinit inline std::array<InternPool*, UINT16_MAX + 1> pools{};

  Table<S> table_;
  std::uint16_t number_;
};

}  // namespace strdict
