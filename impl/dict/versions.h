// How the dicts of CPython 2.7.18, 3.5.5, 3.6.15 and 3.14 differ, on x86-64 builds with the GIL.
//
//   capacity(slots)            insertions that a table takes; erasing gives none back
//   slots_to_grow(used, slots) the least size of the table that replaces a full one
//   slots_to_copy(used)        the least size of a copy that outgrows the first table
//   kBytesWithTable            what sys.getsizeof adds to the table's rows, indices and entries
//   kBytesWithoutTable         sys.getsizeof of a dict that has no table on the heap
#pragma once

#include <cstddef>

namespace strdict {

struct Python27 {
  static constexpr bool kShiftsBeforeStep = false;
  static constexpr bool kGrowsAfterInsert = true;
  static constexpr bool kFirstTableInline = true;
  static constexpr std::size_t kBytesWithTable = 280;
  static constexpr std::size_t kBytesWithoutTable = 280;

  static constexpr std::size_t capacity(std::size_t slots) { return (2 * slots + 2) / 3; }
  static constexpr std::size_t slots_to_grow(std::size_t used, std::size_t /*slots*/) {
    return (used > 50000 ? 2 : 4) * used + 1;
  }
  static constexpr std::size_t slots_to_copy(std::size_t used) { return 2 * used + 1; }
};

struct Python35 {
  static constexpr bool kShiftsBeforeStep = false;
  static constexpr bool kGrowsAfterInsert = false;
  static constexpr bool kFirstTableInline = false;
  static constexpr std::size_t kBytesWithTable = 96;
  static constexpr std::size_t kBytesWithoutTable = 72;

  static constexpr std::size_t capacity(std::size_t slots) { return (2 * slots + 1) / 3; }
  static constexpr std::size_t slots_to_grow(std::size_t used, std::size_t slots) {
    return 2 * used + slots / 2 + 1;
  }
  static constexpr std::size_t slots_to_copy(std::size_t used) { return 2 * used + 1; }
};

struct Python36 {
  static constexpr bool kShiftsBeforeStep = true;
  static constexpr bool kStartsWithTable = true;
  static constexpr bool kStoresTextHashes = true;
  static constexpr bool kClonesOnCopy = false;
  static constexpr std::size_t kBytesWithTable = 120;
  static constexpr std::size_t kBytesWithoutTable = 80;

  static constexpr std::size_t capacity(std::size_t slots) { return 2 * slots / 3; }
  static constexpr std::size_t slots_to_grow(std::size_t used, std::size_t slots) {
    return 2 * used + slots / 2;
  }
  static constexpr std::size_t slots_to_copy(std::size_t used) { return (3 * used + 1) / 2; }
};

struct Python314 : Python36 {
  static constexpr bool kStartsWithTable = false;
  static constexpr bool kStoresTextHashes = false;
  static constexpr bool kClonesOnCopy = true;
  static constexpr std::size_t kBytesWithTable = 96;
  static constexpr std::size_t kBytesWithoutTable = 64;

  static constexpr std::size_t slots_to_grow(std::size_t used, std::size_t /*slots*/) {
    return 3 * used;
  }
};

}  // namespace strdict
