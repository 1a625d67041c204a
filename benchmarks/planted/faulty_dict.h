// A dict that is wrong on purpose.
#pragma once

#include <csignal>
#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "strdict/impl/dict/reference.h"

namespace strdict {

// All but the first lie beyond the sizes that conformance reaches, so only a case can find them.
enum class Fault : std::uint8_t {
  kKeepsOldValue,
  kWrongWhenLarge,
  kCrashesWhenLarge,
  kThrowsWhenLarge
};

inline Fault planted_fault = Fault::kKeepsOldValue;

inline Fault fault_named(std::string_view name) {
  if (name == "wrong-when-large") return Fault::kWrongWhenLarge;
  if (name == "crashes-when-large") return Fault::kCrashesWhenLarge;
  if (name == "throws-when-large") return Fault::kThrowsWhenLarge;
  return Fault::kKeepsOldValue;
}

template <Key K>
class FaultyDict : public ReferenceDict<K> {
 public:
  bool set(const K& key, Value value) {
    constexpr std::size_t kLarge = 4500;
    if (planted_fault == Fault::kKeepsOldValue && this->get(key)) return false;
    if (this->size() > kLarge) {
      if (planted_fault == Fault::kCrashesWhenLarge) std::raise(SIGSEGV);
      if (planted_fault == Fault::kThrowsWhenLarge) throw std::length_error("too large");
      ++value;
    }
    return ReferenceDict<K>::set(key, value);
  }
};

}  // namespace strdict
