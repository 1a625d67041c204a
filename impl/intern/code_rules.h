// How CPython 2.7.18, 3.5.5, 3.6.15 and 3.14 differ in which strings they fold and intern.
#pragma once

#include <cstddef>
#include <cstdint>

namespace strdict::python {

// The numbers are those in a str's state bits.
enum class InternState : std::uint8_t { kNo, kMortal, kImmortal, kImmortalStatic };

struct CodeRules {
  static constexpr std::size_t kAnyLength = SIZE_MAX;

  // The longest result that the compiler makes from two constants.
  std::size_t longest_folded_sum = 20;
  std::size_t longest_folded_product = 20;
  bool folds_negative_counts = true;
  // Whether a right operand may itself be the result of folding.
  bool folds_onto_folded = true;
  // Otherwise a cached character is interned only once some code has interned it.
  bool characters_start_interned = false;
  // Whether `s * 0` is a new object, and not the shared empty string.
  bool empty_product_is_new = false;
  // Whether a literal spelled with a backslash is a new object even if it is one character.
  bool escapes_bypass_cache = false;
  InternState names = InternState::kMortal;
  InternState shared_strings = InternState::kMortal;
};

inline constexpr CodeRules kCodeRules27 = {.folds_onto_folded = false,
                                           .characters_start_interned = true,
                                           .empty_product_is_new = true,
                                           .escapes_bypass_cache = true};

inline constexpr CodeRules kCodeRules35 = {};

inline constexpr CodeRules kCodeRules36 = {.longest_folded_sum = CodeRules::kAnyLength,
                                           .folds_negative_counts = false};

inline constexpr CodeRules kCodeRules314 = {.longest_folded_sum = CodeRules::kAnyLength,
                                            .longest_folded_product = 4096,
                                            .folds_negative_counts = false,
                                            .characters_start_interned = true,
                                            .names = InternState::kImmortal,
                                            .shared_strings = InternState::kImmortalStatic};

}  // namespace strdict::python
