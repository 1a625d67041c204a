// {"ops": [...]} replays operations on a dict that starts empty. A value is the number of the
// operation that set it. "hashes" may give str keys their hashes, and "layout" asks for every slot.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "strdict/benchmarks/inspect/answer_string.h"
#include "strdict/impl/dict/concept.h"
#include "strdict/impl/dict/probe.h"

namespace strdict::inspect {

template <class K>
K key_from(const nlohmann::json& key, const nlohmann::json& hashes) {
  if constexpr (String<K>) {
    K text = string_from<K>(key);
    if (const auto given = hashes.find(key.get_ref<const std::string&>()); given != hashes.end()) {
      static_cast<FixedHeader*>(text.counted_header())->hash =
          python::avoid_minus_one(given->get<std::uint64_t>());
    }
    return text;
  } else {
    return {key.get<std::int64_t>()};
  }
}

template <class K>
nlohmann::json key_to_json(const K& key) {
  if constexpr (String<K>) {
    std::string utf8;
    key.append_utf8(utf8);
    return utf8;
  } else {
    return key.value;
  }
}

// A live row or entry, with the slots that a search for its key reads.
template <class Version, class Item, class Reached>
nlohmann::json describe_item(const Item& item, std::size_t slots, Reached reached) {
  Probe<Version> probe(item.key.hash(), slots - 1);
  std::vector<std::size_t> path = {probe.slot()};
  while (!reached(probe.slot())) {
    probe.advance();
    path.push_back(probe.slot());
  }
  return {{"hash", static_cast<std::int64_t>(item.key.hash())},
          {"key", key_to_json(item.key)},
          {"value", item.value},
          {"path", path}};
}

template <class Version, class D>
nlohmann::json describe_table(const D& dict) {
  nlohmann::json items = nlohmann::json::array();
  if constexpr (requires { dict.rows(); }) {
    for (const auto& row : dict.rows()) {
      const auto reached = [&](std::size_t slot) { return &dict.rows()[slot] == &row; };
      items.push_back(row.live() ? describe_item<Version>(row, dict.slots(), reached)
                                 : nlohmann::json(row.never_used() ? "never used" : "dummy"));
    }
    return {{"rows", items}, {"row_bytes", sizeof(typename D::Row)}};
  } else {
    for (const auto& entry : dict.entries()) {
      const auto reached = [&](std::size_t slot) {
        return dict.index(slot) == &entry - dict.entries().data();
      };
      items.push_back(entry.live() ? describe_item<Version>(entry, dict.slots(), reached)
                                   : nlohmann::json("hole"));
    }
    std::vector<std::int32_t> indices(dict.slots());
    for (std::size_t slot = 0; slot < indices.size(); ++slot) indices[slot] = dict.index(slot);
    return {{"indices", indices},
            {"index_bytes", dict.index_width()},
            {"entries", items},
            {"entry_bytes", sizeof(typename D::Entry)},
            {"capacity", Version::capacity(dict.slots())}};
  }
}

// Starts at operation `first`.
template <class Release, class K>
nlohmann::json replay(const nlohmann::json& question, std::size_t first) {
  const nlohmann::json& ops = question.at("ops");
  const nlohmann::json hashes = question.value("hashes", nlohmann::json::object());
  typename Release::template Dict<K> dict;
  nlohmann::json resizes = nlohmann::json::array();
  for (std::size_t number = first; number < ops.size(); ++number) {
    const nlohmann::json& op = ops[number];
    const auto& name = op.at(0).get_ref<const std::string&>();
    const std::size_t slots = dict.slots();
    if (name == "set") {
      dict.set(key_from<K>(op.at(1), hashes), number);
    } else if (name == "del") {
      if (op.at(1).is_string() == String<K>) dict.erase(key_from<K>(op.at(1), hashes));
    } else if (name == "popitem") {
      dict.popitem();
    } else if (name == "clear") {
      dict.clear();
    } else {
      throw std::invalid_argument("unknown operation " + op.at(0).dump());
    }
    if (dict.slots() == slots) continue;
    resizes.push_back({{"keys", dict.size()},
                       {"slots", dict.slots()},
                       {"sizeof", dict.python_sizeof()},
                       {"table", dict.table_bytes()}});
  }
  if (!dict.check_invariants()) throw std::logic_error("the dict broke an invariant");

  nlohmann::json keys = nlohmann::json::array();
  dict.for_each([&keys](const K& key, Value) { keys.push_back(key_to_json(key)); });
  nlohmann::json answer = {{"sizeof", dict.python_sizeof()},
                           {"slots", dict.slots()},
                           {"table", dict.table_bytes()},
                           {"resizes", resizes}};
  answer["keys"] = std::move(keys);
  if (question.value("layout", false))
    answer.update(describe_table<typename Release::Version>(dict));
  return answer;
}

template <class Release>
nlohmann::json answer_dict(const nlohmann::json& question) {
  // Nothing before the last clear() leaves a trace, not even the type of its keys.
  std::size_t first = 0;
  bool has_text = false;
  bool has_integers = false;
  const nlohmann::json& ops = question.at("ops");
  for (std::size_t number = 0; number < ops.size(); ++number) {
    const auto& name = ops[number].at(0).get_ref<const std::string&>();
    if (name == "clear") {
      first = number;
      has_text = has_integers = false;
    } else if (name == "set") {
      (ops[number].at(1).is_string() ? has_text : has_integers) = true;
    }
  }
  if (has_text && has_integers) {
    throw std::invalid_argument("a dict that mixes str and int keys is not modelled");
  }
  return has_integers ? replay<Release, typename Release::Int>(question, first)
                      : replay<Release, typename Release::Str>(question, first);
}

}  // namespace strdict::inspect
