#include "strdict/benchmarks/harness/registry.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <stdexcept>

namespace strdict {
namespace {

template <class Items>
const auto& named(const Items& items, std::string_view name, const std::string& kind) {
  const auto found = std::ranges::find(items, name, &Items::value_type::name);
  if (found == items.end()) throw std::invalid_argument("no " + kind + " " + std::string(name));
  return *found;
}

// Names travel in filters, file names and tables.
bool is_plain_name(std::string_view name) {
  const auto is_alphanumeric = [](char letter) { return absl::ascii_isalnum(letter); };
  return !name.empty() && is_alphanumeric(name.front()) &&
         std::ranges::all_of(name, [&](char letter) {
           return is_alphanumeric(letter) || std::string_view("-_.+").contains(letter);
         });
}

}  // namespace

const Workload& Suite::workload(std::string_view wanted) const {
  return named(workloads, wanted, name + " workload");
}

void Registry::add(Suite suite) { suites_.push_back(std::move(suite)); }

void Registry::add(std::string_view suite, const Label& label, std::span<const Kernel> kernels,
                   std::span<const Trait> traits, ConformanceCheck conform, Hooks hooks) {
  const std::string name(label.name);
  if (!is_plain_name(name)) {
    throw std::invalid_argument(
        "the name '" + name + "' must be letters and digits, with any of - _ . + after the first");
  }
  if (std::ranges::any_of(entries_, [&](const Entry& entry) {
        return entry.suite == suite && entry.name == name;
      })) {
    throw std::invalid_argument("the " + std::string(suite) + " suite already has " + name);
  }
  entries_.push_back({.suite = std::string(suite),
                      .name = name,
                      .role = label.role,
                      .summary = std::string(label.summary),
                      .headline = label.headline,
                      .kernels = {kernels.begin(), kernels.end()},
                      .traits = {traits.begin(), traits.end()},
                      .conform = conform,
                      .hooks = hooks});
}

const Suite& Registry::suite(std::string_view name) const { return named(suites_, name, "suite"); }

const Entry& Registry::entry(std::string_view suite, std::string_view name) const {
  for (const Entry& entry : entries_) {
    if (entry.suite == suite && entry.name == name) return entry;
  }
  throw std::invalid_argument("no " + std::string(suite) + " implementation " + std::string(name));
}

Prepared prepare(const Workload& workload, const InputRequest& request) {
  if (request.size == 0 && request.corpus == nullptr) {
    throw std::invalid_argument("generated data has no sizes of its own");
  }
  Prepared prepared = workload.prepare(request);
  Input& input = *prepared.input;
  input.thorough = request.thorough;
  if (input.units_before(input.steps()) == 0) throw Skip("the data gives this workload no work");
  return prepared;
}

std::unique_ptr<Contestant> make_contestant(const Entry& entry, const Prepared& prepared) {
  entry.hooks.start();
  return named(entry.kernels, prepared.kernel, "kernel").make(*prepared.input);
}

}  // namespace strdict
