#include "strdict/benchmarks/workloads/dict_inputs.h"

#include <algorithm>
#include <numeric>
#include <string>

#include "strdict/benchmarks/harness/inputs/names.h"

namespace strdict {
namespace {

// Small dicts that are probed at random come in pools of about this many entries.
constexpr std::size_t kResidentEntries = 4096;
// Programs' larger dicts are tables, not objects: they share no key set.
constexpr std::size_t kLargestShape = 32;
constexpr std::size_t kDictsPerShape = 16;

Ids count_up(std::size_t first, std::size_t count) {
  Ids ids(count);
  std::ranges::iota(ids, first);
  return ids;
}

// Makes the key objects and the dicts' contents. Dicts start with keys below `storable`, which
// for a corpus are its own as far as they go; the spare ids after them are for misses and churn.
class PoolMaker {
 public:
  explicit PoolMaker(const InputRequest& request) : random(request.seed), request_(request) {
    if (request.corpus != nullptr) {
      real_ = distinct_tokens(*request.corpus);
      if (real_.empty()) throw Skip("the data has no strings");
      random.shuffle(real_);
    }
    input->size = request.size == 0 ? real_.size() : request.size;
    storable = std::max(
        input->size, std::min(kResidentEntries, real_.empty() ? kResidentEntries : real_.size()));
  }

  std::size_t size() const { return input->size; }

  void add_keys(std::size_t spare) {
    auto& [integers, texts] = input->keys;
    const std::size_t count = storable + spare;
    if (request_.corpus == nullptr && request_.data == "int") {
      while (integers.size() < count)
        integers.emplace_back(static_cast<std::int64_t>(random.next()));
      return;
    }
    if (request_.corpus == nullptr && request_.data != "str") {
      throw std::invalid_argument("no dict data " + request_.data);
    }
    const TextList names = request_.corpus == nullptr
                               ? generate_names(count, random)
                               : extend_names(*request_.corpus, real_, count);
    for (std::size_t id = 0; id < count; ++id) texts.emplace_back(names[id], input->arena);
  }

  // Every other small dict has the keys of a class, in the class's order.
  void add_dicts(std::size_t least_entries, bool with_shapes = true) {
    const std::size_t dicts = std::max<std::size_t>(1, least_entries / size());
    if (with_shapes && size() <= kLargestShape) input->shape_count = dicts / (2 * kDictsPerShape);
    Ids deck = count_up(0, storable);
    const auto deal = [&](Ids& hand) {
      // Keys that fill the one dict alone stay in the order in which they were made.
      if (dicts > 1) random.draw_to_front(deck, size());
      hand.append_range(std::span(deck).first(size()));
    };
    std::vector<Ids> shapes(input->shape_count);
    std::ranges::for_each(shapes, deal);
    while (input->dicts() < dicts) {
      const bool shared = !shapes.empty() && random.percent(50);
      input->shapes.push_back(shared ? random.below(shapes.size()) : kNoShape);
      if (shared) {
        input->contents.append_range(shapes[input->shapes.back()]);
      } else {
        deal(input->contents);
      }
    }
    set_items(input->contents.size());
  }

  void set_items(std::size_t entries) {
    input->items = entries;
    input->payload = 2 * sizeof(std::uint64_t) * entries;
  }

  DictInputPointer input = std::make_unique<DictInput>();
  Random random;
  std::size_t storable = 0;

 private:
  const InputRequest& request_;
  Ids real_;
};

}  // namespace

DictInputPointer dicts_to_build(const InputRequest& request) {
  auto input = dicts_to_scan(request);
  input->traces_insertions = true;
  return input;
}

DictInputPointer dicts_to_scan(const InputRequest& request) {
  PoolMaker pool(request);
  pool.add_keys(0);
  // Here the pool is the stream: an open table's pattern of empty slots could be memorised.
  pool.add_dicts(request.stream() / 2);
  pool.input->set_equal_steps(pool.input->dicts(), pool.size());
  return std::move(pool.input);
}

DictInputPointer emptied_dicts(const InputRequest& request) {
  PoolMaker pool(request);
  pool.add_keys(0);
  pool.add_dicts(request.stream() / 2);
  pool.input->survivors = std::max<std::size_t>(1, pool.size() / 100);
  Ids places = count_up(0, pool.size());
  for (std::size_t dict = 0; dict < pool.input->dicts(); ++dict) {
    pool.random.shuffle(places);
    for (const std::size_t place : std::span(places).subspan(pool.input->survivors)) {
      pool.input->probe_dicts.push_back(dict);
      pool.input->probe_keys.push_back(pool.input->contents[dict * pool.size() + place]);
    }
  }
  pool.set_items(pool.input->dicts() * pool.input->survivors);
  pool.input->set_equal_steps(pool.input->dicts(), pool.input->survivors);
  return std::move(pool.input);
}

DictInputPointer probed_dicts(const InputRequest& request, Probing probing) {
  PoolMaker pool(request);
  DictInput& input = *pool.input;
  const std::size_t spare =
      probing.misses_in_three > 0 ? std::max(pool.storable, kResidentEntries) : 0;
  pool.add_keys(spare);
  pool.add_dicts(kResidentEntries);
  if (probing.by_equal_keys) {
    if (!input.has_text_keys()) throw Skip("equal integers are the same key: see hit");
    auto& texts = std::get<1>(input.keys);
    for (std::size_t id = 0; id < pool.storable; ++id)
      texts.emplace_back(texts[id].text(), input.arena);
  }

  // Enough probes for them to cover a table beyond the cache.
  const std::size_t probes = std::clamp(2 * pool.size(), request.stream(), 8 * request.stream());
  input.set_equal_steps(probes / probing.keys_per_step, probing.keys_per_step);
  for (std::size_t step = 0; step < input.steps(); ++step) {
    const std::size_t dict = pool.random.below(input.dicts());
    input.probe_dicts.push_back(dict);
    for (std::size_t i = 0; i < probing.keys_per_step; ++i) {
      if (pool.random.below(3) < probing.misses_in_three) {
        input.probe_keys.push_back(pool.storable + pool.random.below(spare));
      } else {
        input.probe_keys.push_back(
            input.contents[dict * pool.size() + pool.random.below(pool.size())] +
            (probing.by_equal_keys ? pool.storable : 0));
      }
    }
  }
  return std::move(pool.input);
}

DictInputPointer churned_dicts(const InputRequest& request) {
  PoolMaker pool(request);
  DictInput& input = *pool.input;
  const std::size_t size = pool.size();
  // Each dict has keys of its own in reserve, so that a key seldom returns soon to its old slot.
  const std::size_t reserve = std::max<std::size_t>(size, 64);
  const std::size_t spare = std::max(reserve, kResidentEntries);
  pool.add_keys(spare);
  pool.add_dicts(kResidentEntries, false);

  Ids present = input.contents;
  Ids absent;
  Ids deck = count_up(pool.storable, spare);
  for (std::size_t dict = 0; dict < input.dicts(); ++dict) {
    pool.random.draw_to_front(deck, reserve);
    absent.append_range(std::span(deck).first(reserve));
  }
  // A replayed key finds its own tombstone again, so a short lap spares a table its rebuilds.
  while (input.probe_keys.size() < std::max(size, 2 * request.stream())) {
    const std::size_t dict = pool.random.below(input.dicts());
    std::uint32_t& leaving = present[dict * size + pool.random.below(size)];
    std::uint32_t& arriving = absent[dict * reserve + pool.random.below(reserve)];
    input.probe_dicts.push_back(dict);
    input.probe_keys.push_back(leaving);
    input.replacements.push_back(arriving);
    std::swap(leaving, arriving);
  }
  input.set_equal_steps(1, input.probe_keys.size());
  input.amortised = true;
  return std::move(pool.input);
}

DictInputPointer queued_dicts(const InputRequest& request, std::size_t largest_size) {
  PoolMaker pool(request);
  DictInput& input = *pool.input;
  const std::size_t size = pool.size();
  if (size > largest_size) {
    throw Skip("takes quadratic time in some designs, so it stops at " +
               std::to_string(largest_size) + " entries");
  }
  const std::size_t ring = std::max(2 * pool.storable, request.stream() / 2);
  pool.add_keys(ring - pool.storable);
  input.probe_keys = count_up(0, ring);
  while (input.dicts() < std::max<std::size_t>(1, kResidentEntries / size)) {
    const std::size_t first = input.dicts() == 0 ? 0 : pool.random.below(ring - size);
    input.shapes.push_back(kNoShape);
    input.probe_dicts.push_back(first);
    input.contents.append_range(count_up(first, size));
  }
  pool.set_items(input.contents.size());
  input.set_equal_steps(1, std::max(size, request.stream() / 2 / input.dicts()) * input.dicts());
  input.amortised = true;
  return std::move(pool.input);
}

}  // namespace strdict
