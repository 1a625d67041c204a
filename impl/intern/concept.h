// The interface that every interner shares.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "strdict/impl/base/key.h"

namespace strdict {

// An interner need not be movable, and must outlive its keys.
template <class I>
concept Interner = Key<typename I::Key> && std::default_initializable<I> &&
                   requires(I& interner, const I& view, std::string_view utf8,
                            const typename I::Key& key, std::string& out) {
                     // Whether equal texts give the same handle, so that `==` never reads text.
                     { I::kCanonical } -> std::convertible_to<bool>;
                     // Whether a text's memory goes when its last key does.
                     { I::kReclaims } -> std::convertible_to<bool>;
                     // Takes valid UTF-8, and reads nothing outside it.
                     { interner.intern(utf8) } -> std::same_as<typename I::Key>;
                     view.append_text(key, out);
                     // The distinct texts held; 0 where keys are not canonical. A design that packs
                     // short texts into its handles holds, and counts, only the longer ones.
                     { view.size() } -> std::same_as<std::size_t>;
                   };

// intern_batch(texts, out) appends each text's key to `out`.
template <class I>
concept InternsBatches =
    Interner<I> &&
    requires(I& interner, std::span<const std::string_view> texts,
             std::vector<typename I::Key>& out) { interner.intern_batch(texts, out); };

}  // namespace strdict
