#include "strdict/benchmarks/harness/jobs.h"

#include <sched.h>

#include <istream>
#include <nlohmann/json.hpp>
#include <ostream>
#include <stdexcept>
#include <utility>

#include "strdict/benchmarks/harness/audit.h"
#include "strdict/benchmarks/harness/build_info.h"
#include "strdict/benchmarks/harness/heap/heap.h"
#include "strdict/benchmarks/harness/inputs/corpus.h"
#include "strdict/benchmarks/harness/timing.h"
#include "strdict/benchmarks/harness/yardsticks.h"

namespace strdict {
namespace {

using Json = nlohmann::json;
using Announce = std::function<void(const std::string&)>;

constexpr int kProtocol = 1;
constexpr const char* kRoleNames[] = {"model", "contender", "peer", "control", "anchor"};
constexpr const char* kStatusNames[] = {"ok", "skipped", "failed"};

Json describe(const Entry& entry) {
  Json traits = Json::object();
  for (const Trait& trait : entry.traits) traits[std::string(trait.name)] = trait.value;
  return {{"suite", entry.suite},
          {"name", entry.name},
          {"role", kRoleNames[std::to_underlying(entry.role)]},
          {"available", entry.available()},
          {"summary", entry.summary},
          {"headline", entry.headline},
          {"traits", traits}};
}

Json catalog(const Registry& registry) {
  const BuildInfo build = build_info();
  Json result = {{"protocol", kProtocol},
                 {"build",
                  {{"compiler", build.compiler},
                   {"flags", build.flags},
                   {"simd_target", build.simd_target},
                   {"libraries", build.libraries}}}};
  for (const Suite& suite : registry.suites()) {
    result["suites"].push_back({{"name", suite.name},
                                {"size_counts", suite.size_counts},
                                {"bytes_per_size", suite.bytes_per_size}});
    for (const Entry& entry : registry.entries()) {
      if (entry.suite == suite.name && entry.role != Role::kReference) {
        result["implementations"].push_back(describe(entry));
      }
    }
    for (const Workload& workload : suite.workloads) {
      Json parameters = Json::object();
      for (const auto& [name, value] : workload.parameters) parameters[name] = value;
      result["workloads"].push_back({{"suite", suite.name},
                                     {"name", workload.name},
                                     {"summary", workload.summary},
                                     {"unit", workload.unit},
                                     {"needs", workload.needs},
                                     {"parameters", parameters}});
    }
    for (const DataSet& data : suite.data) {
      result["data"].push_back(
          {{"suite", suite.name}, {"name", data.name}, {"summary", data.summary}});
    }
  }
  return result;
}

std::vector<Seat> seats_of(const Registry& registry, const Json& job) {
  std::vector<Seat> seats;
  for (const Json& seat : job.at("seats")) {
    seats.push_back({seat.at("name"), &registry.entry(job.at("suite").get<std::string>(),
                                                      seat.at("entry").get<std::string>())});
  }
  return seats;
}

Json outcomes(const std::vector<Seat>& seats) {
  Json result = Json::object();
  for (const Seat& seat : seats) {
    result[seat.name] = {{"status", kStatusNames[std::to_underlying(seat.status)]},
                         {"note", seat.note}};
  }
  return result;
}

Json conform(const Registry& registry, const Json& job, const Announce& announce) {
  std::vector<Seat> seats = seats_of(registry, job);
  for (Seat& seat : seats) {
    if (seat.entry->conform == nullptr) continue;
    announce(seat.name);
    seat.entry->hooks.start();
    if (const auto failure = seat.entry->conform(job.at("seed"))) {
      seat.status = Status::kFailed;
      seat.note = *failure;
    }
  }
  return {{"outcomes", outcomes(seats)}};
}

Json audit(Trial& trial, const Json& job) {
  constexpr double kCheckSeconds = 0.003;
  check_answers(trial, kCheckSeconds);
  const auto footprints = count_bytes(trial, job.at("allocator").get<std::string>());
  const Input& input = *trial.prepared.input;
  Json result = {{"size", input.size}, {"outcomes", outcomes(trial.seats)}};
  for (std::size_t i = 0; i < footprints.size(); ++i) {
    if (trial.seats[i].status != Status::kOk) continue;
    const auto& [heap, known, resident] = footprints[i];
    result["resident"] = std::max(result.value("resident", std::size_t{0}), resident);
    Json parts = {{"payload", input.payload}};
    if (known.header) parts["header"] = *known.header;
    if (known.index) parts["index"] = *known.index;
    result["outcomes"][trial.seats[i].name]["memory"] = {{"items", input.items},
                                                         {"live", heap.live},
                                                         {"usable", heap.usable},
                                                         {"peak", heap.peak},
                                                         {"allocations", heap.allocations},
                                                         {"parts", parts}};
  }
  return result;
}

// A move to another core would leave the caches cold in the middle of a slice.
void stay_on_this_core() {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(sched_getcpu(), &cores);
  sched_setaffinity(0, sizeof cores, &cores);
}

Json time(Trial& trial, const Json& job) {
  if (const std::string actual = allocator_in_use(); job.at("allocator") != actual) {
    throw std::runtime_error("asked for the allocator " + job.at("allocator").dump() +
                             ", but this process has \"" + actual + "\"");
  }
  stay_on_this_core();
  const auto timings =
      time_trial(trial, {job.at("seed"), job.at("slice_seconds"), job.at("group_size")});
  Json result = {{"process",
                  {{"seed", job.at("seed")},
                   {"huge_page_bytes", huge_page_bytes()},
                   {"calibration_ns", calibration_ns()},
                   {"floor_ns", floor_ns()}}},
                 {"timings", Json::array()},
                 {"slowest_insert_ns", Json::object()}};
  for (const Timing& timing : timings) {
    result["timings"].push_back({{"impl", timing.seat->name},
                                 {"group", timing.group},
                                 {"iterations", timing.units},
                                 {"real_time", timing.real_ns},
                                 {"cpu_time", timing.cpu_ns},
                                 {"slices", timing.slices_ns}});
  }
  if (job.value("trace", false)) result["process"]["shared_cache_ns"] = shared_cache_ns();
  if (job.value("trace", false) && trial.prepared.input->traces_insertions) {
    for (Seat& seat : trial.seats) {
      trial.attempt(seat, [&] {
        result["slowest_insert_ns"][seat.name] = slowest_insertion_ns(*seat.entry, trial.prepared);
      });
    }
  }
  result["outcomes"] = outcomes(trial.seats);
  return result;
}

Json run_case(const Registry& registry, const Json& job, const Announce& announce) {
  const Suite& suite = registry.suite(job.at("suite").get<std::string>());
  const bool is_audit = job.at("kind") == "audit";
  std::optional<Corpus> corpus;
  if (job.contains("corpus")) corpus = read_corpus(job.at("corpus"), suite.reads_structure);
  Prepared prepared;
  try {
    prepared = prepare(suite.workload(job.at("workload").get<std::string>()),
                       {.data = job.at("data"),
                        .corpus = corpus ? &*corpus : nullptr,
                        .users_data = job.value("users_data", false),
                        .size = job.at("size"),
                        .seed = job.at("seed"),
                        .stream_scale = job.value("stream_scale", std::size_t{1}),
                        .thorough = is_audit});
  } catch (const Skip& skip) {
    return {{"skipped", skip.what()}};
  }
  Trial trial{registry.reference(suite.name), prepared, seats_of(registry, job), announce};
  return is_audit ? audit(trial, job) : time(trial, job);
}

}  // namespace

void run_job(const Registry& registry, std::istream& in, std::ostream& out) {
  // The prefix sets messages apart from anything that an implementation prints.
  const auto send = [&out](const char* kind, const Json& message) {
    out << "\nstrdict " << kind << ' '
        << message.dump(-1, ' ', true, Json::error_handler_t::replace) << '\n'
        << std::flush;
  };
  const Announce announce = [&](const std::string& name) { send("running", name); };
  const Json job = Json::parse(in);
  const std::string kind = job.at("kind");
  if (kind == "catalog") {
    send("result", catalog(registry));
  } else if (kind == "conform") {
    send("result", conform(registry, job, announce));
  } else if (kind == "audit" || kind == "time") {
    send("result", run_case(registry, job, announce));
  } else {
    throw std::invalid_argument("no job of the kind " + kind);
  }
}

}  // namespace strdict
