// Everything that the measuring program can run. Filled by explicit calls, because linkers drop
// self-registering objects from static archives.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "strdict/benchmarks/harness/contestant.h"

namespace strdict {

enum class Role : std::uint8_t { kModel, kContender, kPeer, kControl, kAnchor, kReference };

// What a registration says.
struct Label {
  std::string_view name;
  Role role = Role::kContender;
  std::string_view summary = {};
  bool headline = true;  // Whether the quick presets have time for it.
};

// A workload template, instantiated for one implementation.
struct Kernel {
  std::string_view name;
  ContestantFactory make;
};

struct Trait {
  std::string_view name;
  bool value;
};

// Replays seeded operations, and describes the first disagreement with the reference.
using ConformanceCheck = std::optional<std::string> (*)(std::uint64_t seed);

// For an implementation with state of its own, such as an interpreter.
struct Hooks {
  void (*start)() = [] {};   // Before first use, so that the audit does not count it.
  void (*settle)() = [] {};  // Empties free lists, which would hide bytes from the audit.

  template <class T>
  static Hooks of() {
    Hooks hooks;
    if constexpr (requires { T::start(); }) hooks.start = [] { T::start(); };
    if constexpr (requires { T::settle(); }) hooks.settle = [] { T::settle(); };
    return hooks;
  }
};

struct Entry {
  std::string suite;
  std::string name;
  Role role;
  std::string summary;
  bool headline;
  std::vector<Kernel> kernels;  // None if the implementation's library is absent.
  std::vector<Trait> traits;
  ConformanceCheck conform;
  Hooks hooks;

  bool available() const { return !kernels.empty(); }
};

// An input, and the name of the kernel that runs on it.
struct Prepared {
  std::string_view kernel;
  std::unique_ptr<Input> input;
};

struct Workload {
  std::string name;
  std::string unit;
  std::string summary;
  std::function<Prepared(const InputRequest&)> prepare;
  std::vector<std::pair<std::string, std::size_t>> parameters = {};
  std::string needs = "strings";  // What real data must have some of, as its statistics name it.
};

struct DataSet {
  std::string name;
  std::string summary;
  bool generated = true;
};

struct Suite {
  std::string name;
  std::string size_counts;
  std::size_t bytes_per_size;  // A generous bound on a whole process, to refuse what cannot fit.
  std::vector<std::size_t> sizes_by_hand;
  std::vector<DataSet> data;
  std::vector<Workload> workloads;
  bool reads_structure = false;  // A corpus's records and code objects.

  const Workload& workload(std::string_view name) const;
};

// Look-ups and additions throw std::invalid_argument for an unknown, malformed or repeated name.
class Registry {
 public:
  void add(Suite suite);
  void add(std::string_view suite, const Label& label, std::span<const Kernel> kernels,
           std::span<const Trait> traits = {}, ConformanceCheck conform = nullptr,
           Hooks hooks = {});
  void add_absent(std::string_view suite, const Label& label) { add(suite, label, {}); }

  const Suite& suite(std::string_view name) const;
  const Entry& entry(std::string_view suite, std::string_view name) const;
  const Entry& reference(std::string_view suite) const { return entry(suite, "reference"); }

  const std::vector<Suite>& suites() const { return suites_; }
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  std::vector<Suite> suites_;
  std::vector<Entry> entries_;
};

Prepared prepare(const Workload& workload, const InputRequest& request);
std::unique_ptr<Contestant> make_contestant(const Entry& entry, const Prepared& prepared);

}  // namespace strdict
