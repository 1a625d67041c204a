#include "strdict/benchmarks/harness/trial.h"

namespace strdict {

void Trial::attempt(Seat& seat, const std::function<void()>& work) const {
  if (seat.status != Status::kOk) return;
  announce(seat.name);
  try {
    work();
  } catch (const Skip& skip) {
    seat.status = Status::kSkipped;
    seat.note = skip.what();
  } catch (const std::exception& error) {
    seat.status = Status::kFailed;
    seat.note = std::string("threw an exception: ") + error.what();
  }
}

void Trial::verify_answers() {
  announce(reference.name);
  std::vector<Stretch> all;
  for (const Seat& seat : seats) all.append_range(seat.answers);
  const Expectation expectation(reference, prepared, all);
  for (Seat& seat : seats) {
    if (const auto wrong = expectation.disagreement(seat.answers)) {
      seat.status = Status::kFailed;
      seat.note = *wrong;
    }
  }
}

}  // namespace strdict
