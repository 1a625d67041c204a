#include <gtest/gtest.h>

#ifdef STRDICT_HAVE_LIBPYTHON
#include <memory_resource>
#include <string>

#include "strdict/impl/intern/concept.h"
#include "strdict/impl/peers/libpython_dict.h"
#include "strdict/impl/peers/libpython_string.h"

namespace strdict {
namespace {

static_assert(String<PythonString> && Interner<PythonInterner>);
static_assert(ShowsOldest<PythonDict<IntKey>> && Dict<PythonDict<TextKey>>);

TEST(Libpython, AllocatesWithMalloc) {
  PythonRuntime::start();
  PyMemAllocatorEx raw;
  PyMemAllocatorEx objects;
  PyMem_GetAllocator(PYMEM_DOMAIN_RAW, &raw);
  PyMem_GetAllocator(PYMEM_DOMAIN_OBJ, &objects);
  EXPECT_EQ(objects.malloc, raw.malloc);
}

// Counts the blocks that Python has asked for and not given back.
struct BlockCounter {
  static inline PyMemAllocatorEx inner;
  static inline int live = 0;

  BlockCounter() {
    PyMem_GetAllocator(PYMEM_DOMAIN_RAW, &inner);
    PyMemAllocatorEx counting = inner;
    counting.malloc = [](void* context, std::size_t size) {
      ++live;
      return inner.malloc(context, size);
    };
    counting.free = [](void* context, void* block) {
      live -= block != nullptr;
      inner.free(context, block);
    };
    PyMem_SetAllocator(PYMEM_DOMAIN_OBJ, &counting);
    PyMem_SetAllocator(PYMEM_DOMAIN_MEM, &counting);
  }
  ~BlockCounter() {
    PyMem_SetAllocator(PYMEM_DOMAIN_OBJ, &inner);
    PyMem_SetAllocator(PYMEM_DOMAIN_MEM, &inner);
  }
};

TEST(Libpython, SettlingEmptiesTheFreeLists) {
  std::pmr::monotonic_buffer_resource arena;
  const PythonDict<TextKey>::Key key(TextKey("some key", arena));
  PythonRuntime::settle();
  const BlockCounter counter;
  {
    PythonDict<TextKey> dict;
    dict.set(key, 1);
    EXPECT_EQ(BlockCounter::live, 2);
  }
  PythonRuntime::settle();
  EXPECT_EQ(BlockCounter::live, 0);
}

TEST(Libpython, RefusesMalformedTextAndCarriesOn) {
  EXPECT_FALSE(PythonString::from_utf8("\xED\xA0\x80"));
  EXPECT_EQ(PythonString::from_utf8("z中")->at(1), U'中');
}

TEST(Libpython, InternedStringsLeaveWithTheirLastKey) {
  if (!PythonInterner::kReclaims) GTEST_SKIP() << "this release never frees them";
  PythonInterner interner;
  {
    const auto key = interner.intern("not one of Python's names");
    EXPECT_EQ(key, interner.intern("not one of Python's names"));
    EXPECT_EQ(interner.size(), 1);
  }
  EXPECT_EQ(interner.size(), 0);
}

}  // namespace
}  // namespace strdict
#endif
