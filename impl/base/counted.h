// The reference-counted block under every string design, so that all pay the same for ownership.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

namespace strdict {

// Never returns null.
inline void* allocate_bytes(std::size_t bytes) {
  void* block = std::malloc(bytes);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

// Starts every counted header. Two bytes of its eight are free for the derived header's flags.
struct CountedHeader {
  CountedHeader() {}  // NOLINT(modernize-use-equals-default): lets derived fields use the padding.

  std::uint32_t references = 1;
  std::uint16_t pool = 0;  // Which interning pool holds the string; 0 for none.
};

// One pointer to a malloc block that starts with a `Header`. The last handle runs the header's
// destructor and frees the block. Not thread-safe. A moved-from handle is null.
template <class Header>
class Counted {
 public:
  // Takes over the reference that a new header starts with.
  explicit Counted(Header* header) noexcept : header_(header) {}

  // A new block with `trailing_bytes` of uninitialised room after its header.
  static Counted allocate(std::size_t trailing_bytes) {
    return Counted(new (allocate_bytes(sizeof(Header) + trailing_bytes)) Header);
  }

  Counted(const Counted& other) noexcept : header_(other.header_) {
    // A count that wrapped would free a block in use.
    if (header_ != nullptr && ++header_->references == 0) std::abort();
  }
  Counted(Counted&& other) noexcept : header_(std::exchange(other.header_, nullptr)) {}
  Counted& operator=(Counted other) noexcept {
    std::swap(header_, other.header_);
    return *this;
  }
  ~Counted() {
    if (header_ != nullptr && --header_->references == 0) {
      header_->~Header();
      std::free(header_);
    }
  }

  Header* get() const noexcept { return header_; }
  Header* operator->() const noexcept { return header_; }

 private:
  Header* header_;
};

}  // namespace strdict
