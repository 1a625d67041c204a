// An interner made of Boost's flat set and an arena. The set has no prefetch or bulk look-up.
#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <boost/version.hpp>
#include <string_view>

#include "strdict/impl/peers/arena_interner.h"

namespace strdict {

class BoostInterner
    : public ArenaInterner<boost::unordered_flat_set<ArenaKey, ArenaTextHash, ArenaTextEqual>> {
 public:
  Key intern(std::string_view utf8) {
    const ArenaProbe probe = probe_for(utf8);
#if BOOST_VERSION >= 108200  // The first release whose `insert` builds the key only if it is new.
    return *set_.insert(probe).first;
#else
    const auto found = set_.find(probe);
    return found != set_.end() ? *found : *set_.insert(Key(probe)).first;
#endif
  }
};

}  // namespace strdict
