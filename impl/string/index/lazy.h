// An index in an allocation of its own, made at the first use and freed with its string.
// A failed allocation leaves the string without an index, and the next use tries again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "strdict/impl/string/utf8_block.h"
#include "strdict/impl/string/utf8_indexed.h"

namespace strdict {

// `Policy::build(block)` returns a malloc block of `Entry`, and `Policy::bytes_for(block)` its
// size.
template <class Policy, class Entry>
struct LazyIndex : Utf8IndexDefaults {
  static constexpr std::size_t kSlotBytes = sizeof(void*);

  // ASCII strings have no slot. Choosing an address, not a branch, keeps slices of mixed text from
  // mispredicting here, where a design with a fixed field would not.
  static void prepare(Utf8Block& block) { simd::write<void*>(slot_or_null(block), nullptr); }
  static void release(const Utf8Block& block) {
    if (void* index = simd::read<void*>(slot_or_null(block))) std::free(index);
  }
  static std::size_t index_bytes(const Utf8Block& block) {
    return simd::read<void*>(block.slot()) == nullptr ? 0 : Policy::bytes_for(block);
  }

 protected:
  static const Entry* index_of(const Utf8Block& block) {
    const void* index = simd::read<void*>(block.slot());
    return static_cast<const Entry*>(index != nullptr ? index : attach(block));
  }

 private:
  static void* slot_or_null(const Utf8Block& block) {
    static thread_local void* always_null = nullptr;
    void* const choices[] = {block.slot(), static_cast<void*>(&always_null)};
    return choices[block.is_ascii()];
  }

  [[gnu::noinline]] static void* attach(const Utf8Block& block) {
    void* index = Policy::build(block);
    simd::write(block.slot(), index);
    return index;
  }
};

}  // namespace strdict
