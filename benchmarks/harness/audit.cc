#include "strdict/benchmarks/harness/audit.h"

#include <algorithm>
#include <chrono>

#include "strdict/benchmarks/harness/heap/heap.h"

namespace strdict {

void check_answers(Trial& trial, double seconds) {
  const std::size_t lap = trial.prepared.input->steps();
  for (Seat& seat : trial.seats) {
    trial.attempt(seat, [&] {
      Cursor cursor(*seat.entry, trial.prepared);
      const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
      std::size_t done = 0;
      do {
        seat.answers.push_back(cursor.advance(std::min(done + 1, lap - done)));
        done = seat.answers.back().steps.end;
      } while (done < lap && std::chrono::steady_clock::now() < end);
    });
  }
  trial.verify_answers();
}

std::vector<Footprint> count_bytes(Trial& trial, std::string_view allocator) {
  std::vector<Footprint> footprints;
  for (Seat& seat : trial.seats) {
    Footprint& footprint = footprints.emplace_back();
    const HeapLedger& ledger = open_ledger(allocator);
    trial.attempt(seat, [&] {
      const Hooks& hooks = seat.entry->hooks;
      hooks.start();
      hooks.settle();
      const auto contestant = make_contestant(*seat.entry, trial.prepared);
      const std::size_t resident = ledger.live;
      contestant->hold();
      hooks.settle();
      footprint = {ledger, contestant->parts(), resident};
    });
  }
  return footprints;
}

}  // namespace strdict
