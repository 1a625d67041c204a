// Preloaded to put a whole process on mimalloc. Some builds of mimalloc take malloc over when they
// are merely linked and others never do, so only this library links it, and it forwards by hand.
#include <mimalloc.h>

#include <cstddef>

#pragma GCC visibility push(default)
#include <mimalloc-new-delete.h>

extern "C" {
void* malloc(std::size_t bytes) noexcept { return mi_malloc(bytes); }
void* calloc(std::size_t count, std::size_t bytes) noexcept { return mi_calloc(count, bytes); }
void* realloc(void* block, std::size_t bytes) noexcept { return mi_realloc(block, bytes); }
void free(void* block) noexcept { mi_free(block); }
std::size_t malloc_usable_size(void* block) noexcept { return mi_usable_size(block); }
void* valloc(std::size_t bytes) noexcept { return mi_valloc(bytes); }
void* pvalloc(std::size_t bytes) noexcept { return mi_pvalloc(bytes); }

void* memalign(std::size_t alignment, std::size_t bytes) noexcept {
  return mi_memalign(alignment, bytes);
}
void* aligned_alloc(std::size_t alignment, std::size_t bytes) noexcept {
  return mi_memalign(alignment, bytes);
}
int posix_memalign(void** out, std::size_t alignment, std::size_t bytes) noexcept {
  return mi_posix_memalign(out, alignment, bytes);
}
}
#pragma GCC visibility pop
