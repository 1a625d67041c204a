// An interner made of Abseil's flat set and an arena.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "strdict/impl/peers/arena_interner.h"

namespace strdict {

class AbslInterner
    : public ArenaInterner<absl::flat_hash_set<ArenaKey, ArenaTextHash, ArenaTextEqual>> {
 public:
  Key intern(std::string_view utf8) { return find_or_add(probe_for(utf8)); }

  // Hashes and prefetches a block of texts, and then looks them up.
  void intern_batch(std::span<const std::string_view> texts, std::vector<Key>& out) {
    std::array<ArenaProbe, 16> probes;
    while (!texts.empty()) {
      const std::size_t count = std::min(texts.size(), probes.size());
      for (std::size_t i = 0; i < count; ++i) {
        probes[i] = probe_for(texts[i]);
        set_.prefetch(probes[i]);
      }
      for (std::size_t i = 0; i < count; ++i) out.push_back(find_or_add(probes[i]));
      texts = texts.subspan(count);
    }
  }

 private:
  Key find_or_add(const ArenaProbe& probe) {
    return *set_.lazy_emplace(probe, [&probe](const auto& construct) { construct(Key(probe)); });
  }
};

}  // namespace strdict
