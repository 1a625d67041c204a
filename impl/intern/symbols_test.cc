#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "strdict/impl/base/byte_vectors.h"
#include "strdict/impl/base/hash.h"
#include "strdict/impl/intern/concept.h"
// Redirects the allocations of the header below.
#include "strdict/impl/base/failing_heap.h"
// The design under test.
#include "strdict/impl/intern/symbols.h"

// The standard containers' allocations fail in turn too.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  if (void* block = strdict::failing_heap::allocate(bytes)) return block;
  throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
  return strdict::failing_heap::allocate(bytes);
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t) noexcept { std::free(block); }

namespace strdict {
namespace {

static_assert(InternsBatches<Symbols> && sizeof(Symbols::Key) == 8);

std::string text_of(const Symbols& symbols, Symbols::Key key) {
  std::string text;
  symbols.append_text(key, text);
  return text;
}

// Of the bytes that mean something in a key or a record, and mostly alike, so near misses are
// common.
std::vector<std::string> awkward_texts(std::size_t count) {
  constexpr std::string_view kBytes("\0a\x40\xF6\xF7\xF8\xFF", 7);
  std::mt19937 random(1);
  std::vector<std::string> texts(count);
  for (std::string& text : texts) {
    text.assign(random() % (random() % 4 == 0 ? 140 : 20), kBytes[random() % kBytes.size()]);
    for (int i = 0; i < 2 && !text.empty(); ++i) {
      text[random() % text.size()] = kBytes[random() % kBytes.size()];
    }
  }
  return texts;
}

TEST(Symbols, GivesAnyBytesOneKeyOfTheirOwn) {
  std::vector<std::string> texts = awkward_texts(60000);
  texts.emplace_back(1 << 20, 'x');
  Symbols symbols(1);
  std::map<std::string, Symbols::Key> keys;
  for (const std::string& text : texts) {
    const Symbols::Key key = symbols.intern(text);
    ASSERT_EQ(keys.emplace(text, key).first->second, key);
  }
  for (const auto& [text, key] : keys) ASSERT_EQ(text_of(symbols, key), text);
  EXPECT_EQ(symbols.intern({}), Symbols::Key());
}

TEST(Symbols, BatchesGiveTheKeysOfSingleCallsWhateverTheSeed) {
  std::vector<std::string> texts = awkward_texts(20000);
  // Enough for a batch to load records ahead.
  for (int i = 0; i < 160000; ++i) texts.push_back("identifier_" + std::to_string(i % 140000));
  const std::vector<std::string_view> views(texts.begin(), texts.end());
  Symbols batched(1);
  Symbols single(2);
  std::vector<Symbols::Key> keys(1);
  batched.intern_batch(views, keys);
  ASSERT_EQ(keys.size(), 1 + views.size());
  for (std::size_t i = 0; i < views.size(); ++i) ASSERT_EQ(keys[1 + i], single.intern(views[i]));
}

TEST(Symbols, ReadsNothingOutsideTheText) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  auto* const guarded =
      static_cast<char*>(mmap(nullptr, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  ASSERT_EQ(mprotect(guarded + page, page, PROT_READ | PROT_WRITE), 0);
  std::ranges::generate(std::span(guarded + page, page), std::mt19937(2));
  Symbols symbols;
  for (std::size_t size = 0; size < 300; ++size) {
    // A batch reads in its own way only from 64 texts up.
    std::vector<std::string_view> edges(64, {guarded + page, size});
    edges[1] = {guarded + 2 * page - size, size};
    std::vector<Symbols::Key> keys;
    symbols.intern_batch(edges, keys);
    for (int i = 0; i < 2; ++i) {
      EXPECT_EQ(symbols.intern(edges[i]), keys[i]);
      EXPECT_EQ(text_of(symbols, keys[i]), edges[i]);
      if (size > 8) continue;
      std::uint64_t word = 0;
      edges[i].copy(reinterpret_cast<char*>(&word), size);
      EXPECT_EQ(read_short(edges[i].data(), size), word);
      EXPECT_EQ(read_short_portably(edges[i].data(), size), word);
    }
  }
  munmap(guarded, 3 * page);
}

// With 2^14 texts, chance alone makes a 32-bit collision about once in 30 tries, and leaves 63% of
// as many buckets in use.
TEST(Symbols, HashSpreadsTextsThatDifferInTwoBytesAndFollowsTheSeed) {
  constexpr std::size_t kCount = 1 << 14;
  const TextHasher hasher(1);
  const TextHasher other(2);
  for (const std::size_t size : {9, 16, 17, 24, 32, 33, 200}) {
    // Bytes five apart meet in one column of an AES round.
    const std::pair<std::size_t, std::size_t> places[] = {
        {0, 1}, {0, 5}, {size / 2, size / 2 + 1}, {size - 6, size - 1}, {size - 2, size - 1}};
    for (const auto& [place, next] : places) {
      std::string text(size, 'x');
      std::set<std::uint32_t> hashes;
      std::vector<bool> buckets(kCount);
      for (std::size_t i = 0; i < kCount; ++i) {
        text[place] = static_cast<char>(i);
        text[next] = static_cast<char>(i >> 8);
        hashes.insert(hasher(text));
        buckets[hasher(text) / 64 % kCount] = true;
      }
      EXPECT_GT(hashes.size(), kCount - 4) << size << " bytes, at " << place;
      EXPECT_GT(std::ranges::count(buckets, true), kCount * 6 / 10)
          << size << " bytes, at " << place;
      EXPECT_NE(hasher(text), other(text));
    }
  }
}

TEST(Symbols, KeepsEveryKeyWhenAnAllocationFails) {
  const std::vector<std::string> texts = awkward_texts(600);
  Symbols symbols(1);
  std::vector<Symbols::Key> keys;
  int failures = 0;
  for (const std::string& text : texts) {
    const std::size_t size = symbols.size();
    const auto unchanged = [&] {
      ASSERT_EQ(symbols.size(), size);
      for (std::size_t i = 0; i < keys.size(); ++i) ASSERT_EQ(symbols.intern(texts[i]), keys[i]);
    };
    Symbols::Key key;
    failures += failing_heap::fail_each_allocation([&] { key = symbols.intern(text); }, unchanged);
    ASSERT_EQ(text_of(symbols, key), text);
    keys.push_back(key);
  }
  EXPECT_GT(failures, 50);
}

TEST(Symbols, RefusesNewTextsOnceItsIndexIsAtTheLimit) {
  // Short records run out of index words first, and long ones of positions.
  for (const std::size_t size : {9, 60}) {
    Symbols symbols(1, 1024);
    const auto text = [size](std::size_t number) {
      return std::string(size, 'x') + std::to_string(number);
    };
    std::vector<Symbols::Key> keys;
    const auto fill = [&] {
      while (keys.size() < 1000) keys.push_back(symbols.intern(text(keys.size())));
    };
    EXPECT_THROW(fill(), std::length_error);
    EXPECT_EQ(symbols.index_bytes(), 1024U);
    EXPECT_GT(keys.size(), 50U);
    for (std::size_t i = 0; i < keys.size(); ++i) EXPECT_EQ(symbols.intern(text(i)), keys[i]);
  }
}

}  // namespace
}  // namespace strdict
