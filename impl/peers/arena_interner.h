// What the peer interners share: a flat set of 8-byte handles into chunks that never move.
//
//   set:    | handle | handle | ...            chunk:  | size: 4 bytes | text | size | text | ...
//
// The set is searched by text, with one hash and one probe, and the text is copied only if new.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "strdict/impl/base/hash.h"

namespace strdict {

class TextArena {
 public:
  // The address of the size, which the text follows.
  const char* copy(std::string_view text) {
    if (text.size() > UINT32_MAX) throw std::length_error("an interned text must be under 4 GiB");
    const auto size = static_cast<std::uint32_t>(text.size());
    const std::size_t bytes = sizeof(size) + text.size();
    if (bytes > room_) add_chunk(bytes);
    char* record = next_;
    std::memcpy(record, &size, sizeof(size));
    text.copy(record + sizeof(size), text.size());
    next_ += bytes;
    room_ -= bytes;
    return record;
  }

 private:
  // Chunks grow with the arena, by an eighth, so that little of it is ever unused.
  void add_chunk(std::size_t least) {
    const std::size_t bytes = std::max(least, std::clamp<std::size_t>(total_ / 8, 1024, 1 << 20));
    next_ = chunks_.emplace_back(std::make_unique_for_overwrite<char[]>(bytes)).get();
    room_ = bytes;
    total_ += bytes;
  }

  std::vector<std::unique_ptr<char[]>> chunks_;
  char* next_ = nullptr;
  std::size_t room_ = 0;
  std::size_t total_ = 0;
};

// A text on its way into a set, hashed once.
struct ArenaProbe {
  std::string_view text;
  std::uint64_t hash;
  TextArena* arena;
};

class ArenaKey {
 public:
  static constexpr bool kComparesByHandle = true;

  explicit ArenaKey(const ArenaProbe& probe) : record_(probe.arena->copy(probe.text)) {}

  std::string_view text() const {
    std::uint32_t size = 0;
    std::memcpy(&size, record_, sizeof(size));
    return {record_ + sizeof(size), size};
  }
  std::uint64_t hash() const { return hash_integer(reinterpret_cast<std::uintptr_t>(record_)); }
  bool operator==(const ArenaKey&) const = default;

 private:
  const char* record_;
};

struct ArenaTextHash {
  using is_transparent = void;
  using is_avalanching = std::true_type;

  std::uint64_t operator()(ArenaKey key) const { return hash_bytes(key.text()); }
  std::uint64_t operator()(const ArenaProbe& probe) const { return probe.hash; }
};

struct ArenaTextEqual {
  using is_transparent = void;

  bool operator()(ArenaKey left, ArenaKey right) const { return left == right; }
  bool operator()(ArenaKey key, const ArenaProbe& probe) const { return key.text() == probe.text; }
  bool operator()(const ArenaProbe& probe, ArenaKey key) const { return key.text() == probe.text; }
};

// A derived class adds `intern`, in its library's own idiom.
template <class Set>
class ArenaInterner {
 public:
  using Key = ArenaKey;
  static constexpr bool kCanonical = true;
  static constexpr bool kReclaims = false;

  void append_text(const Key& key, std::string& out) const { out += key.text(); }
  std::size_t size() const { return set_.size(); }

 protected:
  ArenaProbe probe_for(std::string_view text) { return {text, hash_bytes(text), &arena_}; }

  TextArena arena_;
  Set set_;
};

}  // namespace strdict
