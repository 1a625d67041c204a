// Each call adds a suite's workloads, built-in data and naive reference.
#pragma once

#include <utility>

#include "strdict/benchmarks/harness/registry.h"

namespace strdict {

void add_string_suite(Registry& registry);
void add_dict_suite(Registry& registry);
void add_intern_suite(Registry& registry);
void add_program_suite(Registry& registry);

inline void add_suites(Registry& registry) {
  add_string_suite(registry);
  add_dict_suite(registry);
  add_intern_suite(registry);
  add_program_suite(registry);
}

inline constexpr Label kReferenceLabel{.name = "reference", .role = Role::kReference};

// Pairs an input maker with the kernel that runs on what it makes.
template <class Make, class... Arguments>
auto runs(std::string_view kernel, Make make, Arguments... arguments) {
  return [=](const InputRequest& request) { return Prepared{kernel, make(request, arguments...)}; };
}

}  // namespace strdict
