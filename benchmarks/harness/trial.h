// One case in one process: who runs, on what, and how each ended.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <string>
#include <vector>

#include "strdict/benchmarks/harness/cursor.h"

namespace strdict {

enum class Status : std::uint8_t { kOk, kSkipped, kFailed };

// An entry under the name that its rows carry. The two differ for a control that copies a baseline
// of the user's choice.
struct Seat {
  std::string name;
  const Entry* entry;
  Status status = Status::kOk;
  std::string note = {};
  std::vector<Stretch> answers = {};
};

struct Trial {
  const Entry& reference;
  const Prepared& prepared;
  std::vector<Seat> seats;  // The baseline is first.

  // Told whose code runs next, so that a crash or a hang can be laid at the right door.
  std::function<void(const std::string&)> announce = [](const std::string&) {};

  // Runs `work` unless the seat is already out; an exception puts it out.
  void attempt(Seat& seat, const std::function<void()>& work) const;

  // Fails every seat with an answer that is not the reference's.
  void verify_answers();
};

}  // namespace strdict
