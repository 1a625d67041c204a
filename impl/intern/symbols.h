// An interner whose 8-byte key is the text itself if that fits, and otherwise a position:
//
//   0 to 7 bytes   | text, padded with zeros | 0xF8 + size |
//   8 bytes        | text                                  |   unless it ends in 0xF7 or above,
//   other texts    | position in the pages   | 0xF7        |   which no UTF-8 does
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
#include <bit>
#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "strdict/impl/base/hash.h"
#include "strdict/impl/dict/tagged_index.h"
#include "strdict/impl/intern/symbols_pages.h"
#include "strdict/impl/intern/symbols_text.h"

namespace strdict {

class Symbols {
 public:
  static constexpr bool kCanonical = true;
  static constexpr bool kReclaims = false;

  class Key {
   public:
    static constexpr bool kComparesByHandle = true;

    Key() = default;  // The empty text.

    std::uint64_t hash() const { return hash_integer(bits_); }
    bool operator==(const Key&) const = default;

   private:
    friend Symbols;
    explicit Key(std::uint64_t bits) : bits_(bits) {}

    std::uint64_t bits_ = kSizeMarks[0];
  };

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
    if (text.size() <= kWord) {
      const std::uint64_t word = read_short(text.data(), text.size());
      if (word < kStored) [[likely]]
        return Key(word | kSizeMarks[text.size()]);
    }
    return intern_stored(text);
  }

  // Works in blocks: sorts short texts from long without a branch, then starts to load the long
  // ones' index lines, then their records. If it throws, `out` holds the earlier blocks' keys.
  void intern_batch(std::span<const std::string_view> texts, std::vector<Key>& out) {
    std::array<Key, kBlock> keys;
    while (!texts.empty()) {
      const std::size_t count = std::min(texts.size(), kBlock);
      const std::size_t lead = std::min(texts.size() - count, kBlock);
      // The views come first, four to a line, since they say where a later block's texts are.
      for (std::size_t i = 3 * kBlock; i < std::min(4 * kBlock, texts.size()); i += 4) {
        __builtin_prefetch(&texts[i]);
      }
      intern_block(texts.first(count), texts.data() + lead, keys.data());
      out.append_range(std::span(keys).first(count));
      texts = texts.subspan(count);
    }
  }

  void append_text(const Key& key, std::string& out) const {
    if (key.bits_ >> 56 == kStored >> 56) {
      out += pages_.text(static_cast<std::uint32_t>(key.bits_));
    } else {
      const std::size_t size = key.bits_ < kStored ? kWord : (key.bits_ >> 56) % kWord;
      out.append(reinterpret_cast<const char*>(&key.bits_), size);
    }
  }

  // Counts only the texts that do not fit their keys.
  std::size_t size() const { return index_.size(); }
  std::size_t index_bytes() const { return Index::block_bytes(index_.lines()); }

 private:
  // 64 positions to a line: enough for 12 records of an identifier's usual length.
  using Index = TagIndex<6>;

  static constexpr std::size_t kWord = 8;
  static constexpr std::size_t kFirstLines = 4;
  static constexpr std::size_t kBlock = 64;  // A bit for each in a word.
  // In a smaller table, prefetching gains nothing on `intern-batch`.
  static constexpr std::size_t kCachedSize = 32768;
  static constexpr std::uint64_t kStored = std::uint64_t{0xF7} << 56;
  static constexpr std::array<std::uint64_t, kWord + 1> kSizeMarks = [] {
    std::array<std::uint64_t, kWord + 1> marks{};
    for (std::uint64_t size = 0; size < kWord; ++size) marks[size] = (0xF8 + size) << 56;
    return marks;
  }();

  static std::uint64_t process_seed() {
    static const std::uint64_t seed = [] {
      std::random_device device;
      return std::uniform_int_distribution<std::uint64_t>()(device);
    }();
    return seed;
  }

  HWY_INLINE Key intern_stored(std::string_view text) {
    if (!is_medium(text.size())) [[unlikely]]
      return intern_slowly(text);
    const MediumText medium(text);
    return intern_medium(text, medium, hash_of_(medium));
  }

  // Settles a first candidate that is right, and a text that is surely new.
  HWY_INLINE Key intern_medium(std::string_view text, const MediumText& medium,
                               std::uint64_t hash) {
    const auto found = index_.glance(hash);
    if (found.any()) {
      const char* record = pages_.record(found.position());
      if (*record == static_cast<char>(text.size()) && medium.equals(record + 1)) [[likely]] {
        return Key(kStored | found.position());
      }
    } else if (!found.spilled(hash) && has_room()) [[likely]] {
      const std::uint32_t position = pages_.add_blank(text.size());
      medium.write(pages_.record(position) + 1);
      index_.add(hash, position);
      return Key(kStored | position);
    }
    return intern_slowly(text);
  }

  [[gnu::noinline]] Key intern_slowly(std::string_view text) {
    const std::uint64_t hash = hash_of_(text);
    const auto found =
        index_.search(hash, [&](std::uint32_t at) { return pages_.text(at) == text; });
    if (found.any()) return Key(kStored | found.position());
    if (!has_room()) grow();
    const std::uint32_t position = pages_.add(text);
    index_.add(hash, position);
    return Key(kStored | position);
  }

  // `ahead` is as many texts to start loading for a later call.
  void intern_block(std::span<const std::string_view> texts, const std::string_view* ahead,
                    Key* keys) {
    std::uint64_t longer = 0;
    for (std::size_t i = texts.size(); i-- > 0;) {
      const std::size_t size = std::min(texts[i].size(), kWord);
      const std::uint64_t word = read_short(texts[i].data(), size);
      keys[i] = Key(word | kSizeMarks[size]);
      longer = 2 * longer + (int{texts[i].size() > kWord} | int{word >= kStored});
      __builtin_prefetch(ahead[i].data());
    }
    const auto for_each_longer = [longer](auto visit) {
      for (std::uint64_t left = longer; left != 0; left &= left - 1) visit(std::countr_zero(left));
    };
    if (size() <= kCachedSize) {
      return for_each_longer([&](std::size_t i) { keys[i] = intern_stored(texts[i]); });
    }
    std::array<std::uint64_t, kBlock> hashes;
    for_each_longer([&](std::size_t i) { index_.prefetch(hashes[i] = hash_of_(texts[i])); });
    for_each_longer([&](std::size_t i) {
      const auto found = index_.glance(hashes[i]);
      if (found.any()) __builtin_prefetch(pages_.record(found.position()));
    });
    for_each_longer([&](std::size_t i) {
      keys[i] = is_medium(texts[i].size())
                    ? intern_medium(texts[i], MediumText(texts[i]), hashes[i])
                    : intern_slowly(texts[i]);
    });
  }

  bool has_room() const {
    return size() < index_.lines() * Index::kWordsPerLine &&
           pages_.highest_next_position() < index_.position_limit();
  }

  void grow() {
    if (2 * index_bytes() > most_index_bytes_) throw std::length_error("the symbol table is full");
    Index half = std::exchange(index_, Index::allocate(2 * index_.lines()));
    index_.split_from(half, [this](std::uint32_t at) { return hash_of_(pages_.text(at)); });
    half.release();
  }

  Index index_;
  SymbolPages pages_;
  TextHasher hash_of_;
  std::size_t most_index_bytes_;
};

}  // namespace strdict
