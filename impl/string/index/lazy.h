// An index in an allocation of its own, made at the first use and freed with its string.
// A failed allocation leaves the string without an index, and the next use tries again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "strdict/impl/string/utf8_block.h"
#include "strdict/impl/string/utf8_indexed.h"

namespace strdict {

// `Policy::build(block)` returns a malloc block of `Entry`, and `Policy::bytes_for(block)` its
// size.
template <class Policy, class Entry>
struct LazyIndex : Utf8IndexDefaults {
  static std::size_t front_bytes(std::uint8_t form, std::size_t /*length*/) {
    return sizeof(void*) * std::size_t{form != Utf8Block::kAscii};
  }
  static void prepare(Utf8Block& block) { simd::write<void*>(pointer_in(block), nullptr); }
  static void release(const Utf8Block& block) {
    if (void* index = simd::read<void*>(pointer_in(block))) std::free(index);
  }
  static std::size_t outer_index_bytes(const Utf8Block& block) {
    return simd::read<void*>(pointer_in(block)) == nullptr ? 0 : Policy::bytes_for(block);
  }

 protected:
  static std::string_view text_of(const Utf8Block& block) {
    return block.text_after(sizeof(void*));
  }
  static const std::uint8_t* bytes_of(const Utf8Block& block) {
    return block.body() + sizeof(void*);
  }

  static const Entry* index_of(const Utf8Block& block) {
    const void* index = simd::read<void*>(block.body());
    return static_cast<const Entry*>(index != nullptr ? index : attach(block));
  }

 private:
  // ASCII strings have no pointer. Choosing an address, not a branch, keeps slices of mixed text
  // from mispredicting here, where a design with a fixed field would not.
  static void* pointer_in(const Utf8Block& block) {
    static thread_local void* always_null = nullptr;
    void* const choices[] = {block.body(), static_cast<void*>(&always_null)};
    return choices[block.is_ascii()];
  }

  [[gnu::noinline]] static void* attach(const Utf8Block& block) {
    void* index = Policy::build(block);
    simd::write(block.body(), index);
    return index;
  }
};

}  // namespace strdict
