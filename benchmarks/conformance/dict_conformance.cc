#include "strdict/benchmarks/conformance/dict_conformance.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>

#include "strdict/benchmarks/conformance/replay.h"
#include "strdict/benchmarks/harness/inputs/random.h"
#include "strdict/impl/dict/reference.h"

namespace strdict::conformance {
namespace {

enum Code : std::uint8_t {
  kSet,
  kErase,
  kGet,
  kSize,
  kItems,
  kPopitem,
  kOldest,
  kGetBatch,
  kSetBatch,
  kReserve,
  kSwap,
  kCopy,
  kRenew,
  kClear
};

std::string spelled(const IntKey& key) { return absl::StrCat(key.value()); }
std::string spelled(const TextKey& key) { return quoted(key.text()); }
std::string spelled(bool truth) { return truth ? "true" : "false"; }
std::string spelled(std::optional<Value> value) { return value ? absl::StrCat(*value) : "nothing"; }

// No two distinct keys share a hash, so a hash tells which key a dict handed back.
template <Key Plain>
class Pair {
 public:
  explicit Pair(DictMaker make) : subject_(make()) {
    for (std::size_t key = 0; key < kDistinctKeys; ++key)
      key_with_hash_[subject_->hash_of(key)] = key;
  }

  std::optional<Exchange> apply(const Operation& operation) {
    const std::size_t key = operation.a;
    const Value value = operation.b;
    switch (operation.code) {
      case kSet:
        return both(absl::StrCat("set(", name(key), ", ", value, ")"),
                    [&](AnyDict& dict) { return spelled(dict.set(key, value)); });
      case kErase:
        return both("erase(" + name(key) + ")",
                    [&](AnyDict& dict) { return spelled(dict.erase(key)); });
      case kGet:
        return both("get(" + name(key) + ")",
                    [&](AnyDict& dict) { return spelled(dict.get(key)); });
      case kSize:
        return both("size()", [](AnyDict& dict) { return absl::StrCat(dict.size()); });
      case kItems:
        return Exchange{"for_each", listed(*subject_), listed(reference_)};
      case kPopitem:
        return popitem();
      case kOldest:
        return oldest();
      case kGetBatch:
      case kSetBatch:
        return batch(operation);
      case kReserve:
        return unanswered(absl::StrCat("reserve(", operation.c, ")"),
                          [&](AnyDict& dict) { dict.reserve(operation.c); });
      case kSwap:
        return unanswered("swap with the spare dict",
                          [](AnyDict& dict) { dict.swap_with_spare(); });
      case kCopy:
        return unanswered("copy to the spare dict",
                          [&](AnyDict& dict) { dict.copy_to_spare(key % 2 == 0); });
      case kRenew:
        return unanswered("assign a new dict", [](AnyDict& dict) { dict.renew_from_shape(); });
      default:
        return unanswered("clear()", [](AnyDict& dict) { dict.clear(); });
    }
  }

 private:
  Exchange both(std::string call, const std::function<std::string(AnyDict&)>& ask) {
    return {std::move(call), ask(*subject_), ask(reference_)};
  }

  Exchange unanswered(std::string call, const std::function<void(AnyDict&)>& tell) {
    tell(*subject_);
    tell(reference_);
    return {std::move(call), "", ""};
  }

  static std::string name(std::size_t key) {
    return spelled(awkward_keys(std::type_identity<Plain>())[key]);
  }

  // `kDistinctKeys` for a hash that no key has.
  std::size_t key_of(const AnyDict& dict, std::uint64_t hash) const {
    const auto& keys = &dict == &reference_ ? reference_keys() : key_with_hash_;
    const auto found = keys.find(hash);
    return found == keys.end() ? kDistinctKeys : found->second;
  }

  const std::map<std::uint64_t, std::size_t>& reference_keys() const {
    static const auto keys = [this] {
      std::map<std::uint64_t, std::size_t> all;
      for (std::size_t key = 0; key < kDistinctKeys; ++key) all[reference_.hash_of(key)] = key;
      return all;
    }();
    return keys;
  }

  std::string listed(const AnyDict& dict, std::vector<AnyDict::Item> items) const {
    for (auto& item : items) item.first = key_of(dict, item.first);
    if (!subject_->keeps_order()) std::ranges::sort(items);
    std::string list = "{";
    for (const auto& [key, value] : items) {
      absl::StrAppend(&list, " ", key == kDistinctKeys ? "an unknown key" : name(key), ": ", value);
    }
    return list + " }";
  }
  std::string listed(const AnyDict& dict) const { return listed(dict, dict.items()); }

  std::optional<Exchange> popitem() {
    std::optional<AnyDict::Item> popped;
    if (!subject_->popitem(popped)) return std::nullopt;
    std::optional<AnyDict::Item> expected;
    const std::size_t key = popped ? key_of(*subject_, popped->first) : kDistinctKeys;
    if (const auto value = reference_.get(key); value && !subject_->keeps_order()) {
      expected = {reference_.hash_of(key), *value};
      reference_.erase(key);
    } else {
      reference_.popitem(expected);
    }
    return Exchange{"popitem()", popped ? listed(*subject_, {*popped}) : "nothing",
                    expected ? listed(reference_, {*expected}) : "nothing"};
  }

  std::optional<Exchange> oldest() const {
    std::uint64_t hash = 0;
    std::uint64_t expected = 0;
    if (reference_.size() == 0 || !subject_->keeps_order() || !subject_->oldest(hash))
      return std::nullopt;
    reference_.oldest(expected);
    return Exchange{"oldest()", name(key_of(*subject_, hash)), name(key_of(reference_, expected))};
  }

  std::optional<Exchange> batch(const Operation& operation) {
    const std::size_t first = operation.a % kDistinctKeys;
    std::vector<Value> values(operation.c);
    const std::string keys = absl::StrCat("(", values.size(), " keys from ", name(first), ")");
    if (operation.code == kSetBatch) {
      std::ranges::iota(values, operation.b);
      if (!subject_->set_batch(first, values)) return std::nullopt;
      for (std::size_t i = 0; i < values.size(); ++i) reference_.set(first + i, values[i]);
      return Exchange{"set_batch" + keys, "", ""};
    }
    if (!subject_->get_batch(first, values, operation.b)) return std::nullopt;
    Exchange exchange{"get_batch" + keys, "", ""};
    for (std::size_t i = 0; i < values.size(); ++i) {
      absl::StrAppend(&exchange.answer, values[i], " ");
      absl::StrAppend(&exchange.expected, reference_.get(first + i).value_or(operation.b), " ");
    }
    return exchange;
  }

  std::unique_ptr<AnyDict> subject_;
  DictOf<ReferenceDict<Plain>, Plain> reference_;
  std::map<std::uint64_t, std::size_t> key_with_hash_;
};

// Phases that fill the dict alternate with phases that drain it.
Script make_script(std::size_t keys, Random& random) {
  constexpr Value kValues[] = {0, 1, 2, 3, 4, 5, 6, std::numeric_limits<Value>::max()};
  Script script;
  const std::size_t phase_length = 2 * keys + 20;
  for (std::size_t i = 0; i < 3 * phase_length; ++i) {
    const bool filling = i / phase_length % 2 == 0;
    int code = random.percent(filling ? 85 : 15) ? kSet : kErase;
    if (random.percent(25)) code = kGet;
    if (random.percent(5)) code = kPopitem;
    if (random.below(phase_length) < 10) code = static_cast<int>(random.between(kSize, kCopy));
    if (random.below(2 * phase_length) == 0) code = random.percent(50) ? kRenew : kClear;
    script.push_back({code, random.below(keys) + (random.percent(30) ? kDistinctKeys : 0),
                      random.pick(kValues), random.below(keys + 1)});
  }
  script.insert(script.end(), {{kSize}, {kItems}, {kSwap}, {kItems}});
  return script;
}

// Instances of one class: the same keys in the same order, until one strays.
Script instances_script(Random& random) {
  Script script;
  for (int instance = 0; instance < 6; ++instance) {
    script.insert(script.end(), {{kSwap}, {kRenew}});
    for (std::size_t key = 0, keys = random.between(1, 12); key < keys; ++key) {
      script.push_back({random.percent(95) ? kSet : kErase,
                        random.percent(90) ? key : random.below(12), random.below(9)});
    }
    script.insert(script.end(), {{kGet, random.below(12)}, {kItems}, {kSwap}, {kItems}});
  }
  return script;
}

template <Key Plain>
std::optional<std::string> check(DictMaker make, std::uint64_t seed) {
  Random random(seed);
  std::vector<Script> scripts;
  for (const std::size_t keys : {3, 6, 9, 12, 17, 20, 33, 48, 100, 300, 1500}) {
    scripts.push_back(make_script(keys, random));
    if (keys < 12) scripts.push_back(instances_script(random));
  }
  return replay(scripts, [make]() -> Machine {
    return [pair = std::make_shared<Pair<Plain>>(make)](const Operation& operation) {
      return pair->apply(operation);
    };
  });
}

}  // namespace

std::span<const IntKey> awkward_keys(std::type_identity<IntKey> /*type*/) {
  static const auto keys = [] {
    // Not -2, nor 2^61 - 1: CPython hashes them like -1 and 0.
    using Limits = std::numeric_limits<std::int64_t>;
    std::vector<IntKey> all = {IntKey(0), IntKey(-1), IntKey(Limits::min()), IntKey(Limits::max())};
    for (std::int64_t i = 5; all.size() < kDistinctKeys; ++i)
      all.emplace_back(i % 2 == 0 ? i : i << 32);
    for (std::size_t i = 0; i < kDistinctKeys; ++i) all.push_back(IntKey(all[i]));
    return all;
  }();
  return keys;
}

std::span<const TextKey> awkward_keys(std::type_identity<TextKey> /*type*/) {
  static std::pmr::monotonic_buffer_resource arena;
  static const auto keys = [] {
    std::vector<TextKey> all = {{"", arena}, {std::string_view("\0", 1), arena}, {"é", arena}};
    while (all.size() < kDistinctKeys) {
      all.emplace_back(
          absl::StrCat(all.size() % 3 == 0 ? "a_long_prefix_that_many_keys_share_" : "k",
                       all.size()),
          arena);
    }
    for (std::size_t i = 0; i < kDistinctKeys; ++i) all.emplace_back(all[i].text(), arena);
    return all;
  }();
  return keys;
}

std::optional<std::string> check_dict(DictMaker with_integers, DictMaker with_texts,
                                      std::uint64_t seed) {
  if (auto failure = check<IntKey>(with_integers, seed)) return failure;
  return check<TextKey>(with_texts, seed);
}

}  // namespace strdict::conformance
