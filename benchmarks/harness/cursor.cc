#include "strdict/benchmarks/harness/cursor.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

namespace strdict {

Cursor::Cursor(const Entry& entry, const Prepared& prepared)
    : input_(*prepared.input), contestant_(make_contestant(entry, prepared)) {}

Stretch Cursor::advance(std::size_t steps) {
  Stretch stretch{{position_, position_ + steps}, 0};
  while (position_ < stretch.steps.end) {
    const std::size_t begin = position_ % input_.steps();
    const std::size_t count = std::min(stretch.steps.end - position_, input_.steps() - begin);
    stretch.checksum += contestant_->pass({begin, begin + count});
    position_ += count;
  }
  return stretch;
}

std::size_t Cursor::units(Range steps) const {
  const auto before = [&](std::size_t step) {
    return step / input_.steps() * input_.units_before(input_.steps()) +
           input_.units_before(step % input_.steps());
  };
  return before(steps.end) - before(steps.begin);
}

Expectation::Expectation(const Entry& reference, const Prepared& prepared,
                         std::span<const Stretch> stretches)
    : lap_steps_(prepared.input->steps()) {
  if (stretches.empty()) return;
  for (const Stretch& stretch : stretches) {
    cuts_.insert(cuts_.end(), {stretch.steps.begin % lap_steps_, stretch.steps.end % lap_steps_});
    if (stretch.steps.end >= lap_steps_) cuts_.push_back(lap_steps_);
  }
  std::ranges::sort(cuts_);

  Cursor cursor(reference, prepared);
  Checksum sum = 0;
  std::size_t done = 0;
  for (const std::size_t cut : cuts_) {
    sum += cursor.advance(cut - done).checksum;
    sums_.push_back(sum);
    done = cut;
  }
}

Checksum Expectation::before(std::size_t step) const {
  const auto cut = std::ranges::lower_bound(cuts_, step % lap_steps_);
  return step / lap_steps_ * sums_.back() + sums_[cut - cuts_.begin()];
}

std::optional<std::string> Expectation::disagreement(std::span<const Stretch> stretches) const {
  for (const auto& [steps, checksum] : stretches) {
    const Checksum expected = before(steps.end) - before(steps.begin);
    if (checksum != expected) {
      return absl::StrCat("wrong answer: steps ", steps.begin, " to ", steps.end, " gave checksum ",
                          absl::Hex(checksum), ", the reference ", absl::Hex(expected));
    }
  }
  return std::nullopt;
}

}  // namespace strdict
