// A string stored as UTF-8 (utf8_block.h), with a policy that finds code points in it. All policies
// share the header, the vector validation, the ASCII path, the copying and the search, so that a
// comparison between two shows their indexes alone.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "strdict/impl/base/counted.h"
#include "strdict/impl/base/hash.h"
#include "strdict/impl/base/utf8.h"
#include "strdict/impl/base/utf8_pass.h"
#include "strdict/impl/base/utf8_survey.h"
#include "strdict/impl/string/concept.h"
#include "strdict/impl/string/utf8_block.h"

namespace strdict {

// What a policy inherits and may replace. It is asked only about non-ASCII strings, and must add
//   char32_t at(block, position), and
//   ByteRange range(block, begin, end), or else its own `slice` and `find`.
struct Utf8IndexDefaults {
  static constexpr std::size_t kMaxBytes = std::numeric_limits<std::uint32_t>::max();
  // Whether large strings are indexed as they are made, by the policy's `form_for` and `fill`.
  static constexpr bool kEager = false;

  // The room before and after the text (utf8_block.h). These four are asked about ASCII too.
  static std::size_t front_bytes(std::uint8_t /*form*/, std::size_t /*length*/) { return 0; }
  static std::size_t padding(std::uint8_t form, std::size_t size) {
    const bool ends_in_hash = size > Utf8Block::kSmallBytes;
    return utf8::kReadPadding * std::size_t{form != Utf8Block::kAscii && !ends_in_hash};
  }
  static void prepare(Utf8Block& /*block*/) {}
  static void release(const Utf8Block& /*block*/) {}

  // Index bytes in the front, and in an allocation of their own.
  static std::size_t inner_index_bytes(const Utf8Block& /*block*/) { return 0; }
  static std::size_t outer_index_bytes(const Utf8Block& /*block*/) { return 0; }

  template <class Visit>
  HWY_INLINE static void for_each(const Utf8Block& /*block*/, std::string_view text,
                                  Visit&& visit) {
    utf8::for_each(text, visit);
  }
};

// Making a string throws std::length_error past `Index::kMaxBytes`, and std::bad_alloc.
template <class Index>
class Utf8Indexed {
 public:
  static constexpr bool kRelocatable = true;

  static std::optional<Utf8Indexed> from_utf8(std::string_view text) {
    if (text.size() > Utf8Block::kSmallBytes) [[unlikely]] {
      return optional_of(decode_large(text));
    }
    if (!utf8::is_ascii(text)) return optional_of(decode_small(text));
    return Utf8Indexed(copy_small(text, text.size()));
  }

  // Also says where the first ill-formed sequence starts, or `utf8::kValid`.
  static std::optional<Utf8Indexed> from_utf8(std::string_view text, std::size_t& first_bad_byte) {
    std::optional<Utf8Indexed> result = from_utf8(text);
    first_bad_byte = result ? utf8::kValid : utf8::first_bad_byte(text);
    return result;
  }

  std::size_t length() const { return block_->length(); }
  std::string_view utf8() const { return text_of(block()); }

  HWY_INLINE char32_t at(std::size_t position) const {
    return block_->is_ascii() ? block_->body()[position] : Index::at(block(), position);
  }

  template <class Visit>
  HWY_INLINE void for_each(Visit&& visit) const {
    if (!block_->is_ascii()) return Index::for_each(block(), utf8(), visit);
    for (const char byte : block_->text_after(0)) visit(char32_t{static_cast<std::uint8_t>(byte)});
  }

  Utf8Indexed slice(std::size_t begin, std::size_t end) const {
    const auto make = [length = end - begin](std::string_view text) {
      return Utf8Indexed(text.size() <= Utf8Block::kSmallBytes ? copy_small(text, length)
                                                               : join_large(text, {}, length));
    };
    if (end - begin == length()) return *this;
    const std::uint8_t* first = block_->body() + begin;
    std::size_t size = end - begin;
    if (!block_->is_ascii()) {
      if constexpr (kLocates) {
        const ByteRange range = Index::range(block(), begin, end);
        first = range.begin;
        size = static_cast<std::size_t>(range.end - range.begin);
      } else {
        return Index::slice(block(), begin, end, make);
      }
    }
    return make({reinterpret_cast<const char*>(first), size});
  }

  Utf8Indexed concat(const Utf8Indexed& other) const {
    const std::string_view left = utf8();
    const std::string_view right = other.utf8();
    if (right.empty()) return *this;
    if (left.empty()) return other;
    const std::size_t size = left.size() + right.size();
    const std::size_t points = length() + other.length();
    if (size > Utf8Block::kSmallBytes) return Utf8Indexed(join_large(left, right, points));
    Handle block = allocate_small(size, points);
    simd::copy_short(utf8::bytes_of(left), left.size(), room_in(block));
    simd::copy_short(utf8::bytes_of(right), right.size(), room_in(block) + left.size());
    return Utf8Indexed(std::move(block));
  }

  // Valid UTF-8 can match only at the start of a code point, so a search of the bytes is enough.
  std::size_t find(const Utf8Indexed& needle, std::size_t from) const {
    std::size_t start = from;
    if (!block_->is_ascii() && from != 0) {
      if constexpr (kLocates) {
        start = static_cast<std::size_t>(Index::range(block(), from, from).begin -
                                         utf8::bytes_of(utf8()));
      } else {
        return Index::find(block(), needle.utf8(), needle.length(), from);
      }
    }
    const std::string_view rest = utf8().substr(start);
    const void* match =
        memmem(rest.data(), rest.size(), needle.utf8().data(), needle.utf8().size());
    if (match == nullptr) return kNotFound;
    const std::string_view passed(rest.data(), static_cast<const char*>(match));
    return from + (block_->is_ascii() ? passed.size() : utf8::count_points(passed));
  }

  // The order of UTF-8's bytes is the order of its code points.
  int compare(const Utf8Indexed& other) const { return utf8().compare(other.utf8()); }
  void append_utf8(std::string& out) const { out.append(utf8()); }

  std::uint64_t hash() const {
    void* cache = block_->hash_or_sizes.data();
    if (!block_->is_small()) [[unlikely]] {
      cache = large_hash(block());
    }
    const auto cached = simd::read<std::uint64_t>(cache);
    return cached != 0 ? cached : compute_hash(cache);
  }

  bool operator==(const Utf8Indexed& other) const { return is(other) || utf8() == other.utf8(); }
  bool is(const Utf8Indexed& other) const { return block_.get() == other.block_.get(); }
  void prefetch() const { __builtin_prefetch(block_.get()); }
  CountedHeader* counted_header() const { return block_.get(); }

  std::size_t heap_bytes() const {
    return sizeof(Block) + body_bytes(block_->form, block_->size(), length()) +
           Index::outer_index_bytes(block());
  }
  std::size_t index_bytes() const {
    return Index::inner_index_bytes(block()) + Index::outer_index_bytes(block());
  }
  std::size_t header_bytes() const { return heap_bytes() - index_bytes() - block_->size(); }

 private:
  struct Block : Utf8Block {
    ~Block() { Index::release(*this); }
  };
  using Handle = Counted<Block>;

  static constexpr bool kLocates = requires(const Utf8Block& block) { Index::range(block, 0, 0); };

  explicit Utf8Indexed(Handle block) : block_(std::move(block)) {}

  const Utf8Block& block() const { return *block_.get(); }

  static std::optional<Utf8Indexed> optional_of(Handle block) {
    if (block.get() == nullptr) return std::nullopt;
    return Utf8Indexed(std::move(block));
  }

  static std::size_t body_bytes(std::uint8_t form, std::size_t size, std::size_t length) {
    return Index::front_bytes(form, length) + size + Index::padding(form, size) +
           (size > Utf8Block::kSmallBytes ? sizeof(std::uint64_t) : 0);
  }

  static std::string_view text_of(const Utf8Block& block) {
    return block.text_after(Index::front_bytes(block.form, block.length()));
  }

  // Where a new block's text goes.
  static std::uint8_t* room_in(const Handle& block) {
    return block->body() + Index::front_bytes(block->form, block->length());
  }

  static std::uint8_t* large_hash(const Utf8Block& block) {
    return block.body() + body_bytes(block.form, block.large_size(), block.large_length()) -
           sizeof(std::uint64_t);
  }

  HWY_NOINLINE std::uint64_t compute_hash(void* cache) const {
    const std::uint64_t hash = hash_bytes(utf8());
    simd::write(cache, hash);
    return hash;
  }

  // Takes no branch on whether the text is ASCII: slices of mixed text would mispredict it.
  HWY_INLINE static Handle allocate_small(std::size_t size, std::size_t length) {
    const auto form = static_cast<std::uint8_t>(size - length);
    if (size > Utf8Block::kSmallBytes || form >= Utf8Block::kFirstLargeForm) std::unreachable();
    Handle block = Handle::allocate(body_bytes(form, size, length));
    block->small_size = static_cast<std::uint8_t>(size);
    block->form = form;
    block->hash_or_sizes = {};
    Index::prepare(*block.get());
    return block;
  }

  static Handle allocate_large(std::size_t size, std::size_t length, std::uint8_t form) {
    if (size <= Utf8Block::kSmallBytes) std::unreachable();
    Handle block = Handle::allocate(body_bytes(form, size, length));
    block->small_size = Utf8Block::kLarge;
    block->form = form;
    block->hash_or_sizes = {static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(length)};
    std::memset(room_in(block) + size, 0, Index::padding(form, size) + sizeof(std::uint64_t));
    Index::prepare(*block.get());
    return block;
  }

  static void refuse_past_limit(std::size_t size) {
    if (size > Index::kMaxBytes) throw std::length_error("string too long for its index");
  }

  HWY_INLINE static Handle copy_small(std::string_view valid, std::size_t length) {
    Handle block = allocate_small(valid.size(), length);
    simd::copy_short(utf8::bytes_of(valid), valid.size(), room_in(block));
    return block;
  }

  // The decoders give a null handle for ill-formed text.
  HWY_NOINLINE static Handle decode_small(std::string_view text) {
    utf8::PointCounter counter;
    if (!utf8::run_pass<utf8::Pass::kCheck>(text, nullptr, counter)) return Handle(nullptr);
    return copy_small(text, counter.points);
  }

  HWY_NOINLINE static Handle decode_large(std::string_view text) {
    refuse_past_limit(text.size());
    const std::size_t head = utf8::ascii_head(text);
    if (head == text.size()) return join_large(text, {}, head);
    if constexpr (Index::kEager) {
      const utf8::Survey survey = utf8::survey(text, head);
      Handle block = allocate_large(survey.size, survey.length, Index::form_for(survey));
      const bool valid =
          Index::template fill<utf8::Pass::kCheckAndCopy>(*block.get(), text, survey);
      return valid ? std::move(block) : Handle(nullptr);
    } else {
      Handle block = allocate_large(text.size(), 0, Utf8Block::kFirstLargeForm);
      simd::copy_long(text.substr(0, head), room_in(block));
      utf8::PointCounter counter{head};
      const bool valid = utf8::run_pass<utf8::Pass::kCheckAndCopy>(text.substr(head),
                                                                   room_in(block) + head, counter);
      block->hash_or_sizes[1] = static_cast<std::uint32_t>(counter.points);
      return valid ? std::move(block) : Handle(nullptr);
    }
  }

  // Both parts are valid, and hold `length` code points together.
  HWY_NOINLINE static Handle join_large(std::string_view left, std::string_view right,
                                        std::size_t length) {
    const std::size_t size = left.size() + right.size();
    refuse_past_limit(size);
    const auto copied_into = [&](Handle block) {
      simd::copy_long(right, simd::copy_long(left, room_in(block)));
      return block;
    };
    if (size == length) return copied_into(allocate_large(size, length, Utf8Block::kAscii));
    if constexpr (Index::kEager) {
      const utf8::Survey survey = utf8::survey(left, utf8::ascii_head(left))
                                      .then(utf8::survey(right, utf8::ascii_head(right)));
      Handle block = copied_into(allocate_large(size, length, Index::form_for(survey)));
      Index::template fill<utf8::Pass::kTrust>(*block.get(), text_of(*block.get()), survey);
      return block;
    } else {
      return copied_into(allocate_large(size, length, Utf8Block::kFirstLargeForm));
    }
  }

  Handle block_;
};

}  // namespace strdict
