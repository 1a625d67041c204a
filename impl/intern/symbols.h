// An interner whose 8-byte key is the text itself if that fits, and otherwise a position:
//
//   key:    | text |  or  | position |                  symbols_key.h
//   index:  lines of | tag | position |                 ../dict/tagged_index.h
//   pages:  | size | text | size | text | ...           symbols_pages.h
//
// It is fast because most identifiers never reach the table, and because up to 32 bytes are hashed
// and compared with no branch on their length. The table is the tagged dict's index, which grows
// without reading texts again.
//
// Takes any bytes, and reads none outside them. Texts stay until the interner goes. If an
// allocation fails, every key stays valid. The index grows to 1 GiB, or a lower limit if one is
// given; that covers 201 million texts or 4 GiB of pages, and more get std::length_error.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "strdict/impl/base/bit_extract.h"
#include "strdict/impl/dict/tagged_index.h"
#include "strdict/impl/intern/symbols_key.h"
#include "strdict/impl/intern/symbols_pages.h"
#include "strdict/impl/intern/symbols_text.h"

namespace strdict {

class Symbols {
 public:
  static constexpr bool kCanonical = true;
  static constexpr bool kReclaims = false;

  using Key = SymbolKey;

  // The seed decides only where texts sit in the index: keys do not depend on it.
  explicit Symbols(std::uint64_t seed, std::size_t most_index_bytes = SIZE_MAX)
      : index_(Index::allocate(kFirstLines)),
        hash_of_(seed),
        most_index_bytes_(std::min(most_index_bytes, Index::block_bytes(Index::kMaxLines))) {
    index_.clear();
  }
  Symbols() : Symbols(process_seed()) {}
  Symbols(const Symbols&) = delete;
  Symbols& operator=(const Symbols&) = delete;
  ~Symbols() { index_.release(); }

  HWY_INLINE Key intern(std::string_view text) {
    if (text.size() <= Key::kWord) {
      const std::uint64_t word = read_short(text.data(), text.size());
      if (Key::fits(word)) [[likely]]
        return Key::holding(word, text.size());
    }
    if (!is_medium(text.size())) [[unlikely]]
      return intern_slowly(text);
    const MediumText medium(text);
    return intern_medium(text, medium, hash_of_(medium));
  }

  // If it throws, `out` holds the keys of some of the first texts.
  void intern_batch(std::span<const std::string_view> texts, std::vector<Key>& out) {
    std::array<Key, kBlock> keys;
    for (; texts.size() >= kBlock; texts = texts.subspan(kBlock)) {
      intern_block(texts.first<kBlock>(), keys);
      out.append_range(keys);
    }
    for (const std::string_view text : texts) out.push_back(intern(text));
  }

  void append_text(const Key& key, std::string& out) const {
    out += key.is_position() ? pages_.text(key.position()) : key.held_text();
  }

  // Counts only the texts that do not fit their keys.
  std::size_t size() const { return index_.size(); }
  std::size_t index_bytes() const { return Index::block_bytes(index_.lines()); }

 private:
  // 128 positions to a line: enough for 12 records of an identifier's usual length.
  using Index = TagIndex<7>;

  static constexpr std::size_t kFirstLines = 2;  // Their positions cover the first, smallest page.
  static constexpr std::size_t kBlock = Key::kBlock;
  // In a smaller table, loading records ahead gains nothing on `intern-batch`.
  static constexpr std::size_t kCachedSize = 131072;

  static std::uint64_t process_seed() {
    static const std::uint64_t seed = [] {
      std::random_device device;
      return std::uniform_int_distribution<std::uint64_t>()(device);
    }();
    return seed;
  }

  // Settles a first candidate that is right, and a text that is surely new.
  HWY_INLINE Key intern_medium(std::string_view text, const MediumText& medium,
                               std::uint64_t hash) {
    const auto found = index_.glance(hash);
    if (found.exists) [[likely]] {
      const char* record = pages_.record(found.position);
      if (*record != static_cast<char>(text.size())) [[unlikely]]
        return intern_slowly(text);
      if (!medium.equals(record + 1)) [[unlikely]]
        return intern_slowly(text);
      return Key::at(found.position);
    }
    if (found.line->spilled(hash) || size() == most_texts_ || !pages_.has_room(text.size()))
        [[unlikely]] {
      return intern_slowly(text);
    }
    const std::uint32_t position =
        pages_.add(text.size(), [&medium](char* to) { medium.write(to); });
    index_.add(found, hash, position);
    return Key::at(position);
  }

  [[gnu::noinline]] Key intern_slowly(std::string_view text) {
    const std::uint64_t hash = hash_of_(text);
    const auto found =
        index_.search(hash, [&](std::uint32_t at) { return pages_.text(at) == text; });
    if (found.exists) return Key::at(found.position);
    if (size() == most_texts_) grow();
    if (!pages_.has_room(text.size())) {
      if (pages_.next_end() - 1 > index_.position_limit()) grow();
      pages_.extend();
    }
    const std::uint32_t position = pages_.add(text);
    index_.add(hash, position);
    return Key::at(position);
  }

  // Hashes the whole block before it searches, so a mispredicted search waits for no hash, and the
  // cache misses overlap.
  [[gnu::noinline]] void intern_block(std::span<const std::string_view, kBlock> texts,
                                      std::span<Key, kBlock> keys) {
    struct Pending {
      MediumText medium;
      std::uint64_t hash;
      std::size_t place;
    };
    std::array<Pending, kBlock> room;
    Pending* end = room.data();
    bits::for_each(Key::hold_short(texts, keys), [&](std::size_t place) {
      Pending& next = *end++;
      next.place = place;
      next.hash = 0;
      if (!is_medium(texts[place].size())) [[unlikely]]
        return;
      next.medium = MediumText(texts[place]);
      next.hash = hash_of_(next.medium);
      index_.prefetch(next.hash);
    });
    const std::span<const Pending> pending(room.data(), end);
    if (size() > kCachedSize) {
      for (const Pending& next : pending) {
        const auto found = index_.glance(next.hash);
        if (found.exists) __builtin_prefetch(pages_.record(found.position));
      }
    }
    for (const auto& [medium, hash, place] : pending) {
      const std::string_view text = texts[place];
      keys[place] =
          is_medium(text.size()) ? intern_medium(text, medium, hash) : intern_slowly(text);
    }
  }

  void grow() {
    if (2 * index_bytes() > most_index_bytes_) throw std::length_error("the symbol table is full");
    Index half = std::exchange(index_, Index::allocate(2 * index_.lines()));
    index_.split_from(half, [this](std::uint32_t at) { return hash_of_(pages_.text(at)); });
    half.release();
    most_texts_ *= 2;
  }

  Index index_;
  std::size_t most_texts_ = kFirstLines * Index::kWordsPerLine;
  SymbolPages pages_;
  TextHasher hash_of_;
  std::size_t most_index_bytes_;
};

}  // namespace strdict
