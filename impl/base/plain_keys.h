// The two key types of the dict suite. Neither counts references, as in a runtime with a tracing
// collector, so a timing shows the table alone. The program suite uses counted strings as keys.
#pragma once

#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <new>
#include <string_view>

#include "strdict/impl/base/hash.h"

namespace strdict {

class IntKey {
 public:
  static constexpr bool kComparesByHandle = true;

  explicit IntKey(std::int64_t value) : value_(value) {}

  std::int64_t value() const { return value_; }
  std::uint64_t hash() const { return hash_integer(static_cast<std::uint64_t>(value_)); }
  bool operator==(const IntKey&) const = default;

 private:
  std::int64_t value_;
};

// Points at | hash | byte count | UTF-8 | in an arena that outlives it.
class TextKey {
 public:
  TextKey(std::string_view text, std::pmr::memory_resource& arena) {
    void* block = arena.allocate(sizeof(Header) + text.size(), alignof(Header));
    auto* header = new (block) Header{hash_bytes(text), text.size()};
    text.copy(reinterpret_cast<char*>(header + 1), text.size());
    header_ = header;
  }

  std::string_view text() const {
    return {reinterpret_cast<const char*>(header_ + 1), header_->size};
  }
  std::uint64_t hash() const { return header_->hash; }
  bool is(const TextKey& other) const { return header_ == other.header_; }
  void prefetch() const { __builtin_prefetch(header_); }

  bool operator==(const TextKey& other) const {
    return is(other) || (hash() == other.hash() && text() == other.text());
  }

 private:
  struct Header {
    std::uint64_t hash;
    std::size_t size;
  };

  const Header* header_;
};

}  // namespace strdict
