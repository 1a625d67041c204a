// Inputs of the string workloads. Every maker draws from its request's seed alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "strdict/benchmarks/harness/input.h"
#include "strdict/benchmarks/harness/inputs/text_list.h"

namespace strdict {

// Code points [begin, end) of one string.
struct Span {
  std::uint32_t string;
  std::uint32_t begin;
  std::uint32_t end;
};

struct Position {
  std::uint32_t string;
  std::uint32_t offset;
};

struct StringInput : Input {
  TextList texts;
  Ids lengths;

  // Each workload fills what it needs.
  TextList others;  // Needles, or strings to compare with.
  std::vector<Position> positions;
  std::vector<Span> spans;
  std::size_t strings_in_turn = 1;
};

using StringInputPointer = std::unique_ptr<StringInput>;

// A step is one whole string.
StringInputPointer whole_strings(const InputRequest& request);
StringInputPointer neighbouring_pairs(const InputRequest& request);
StringInputPointer strings_with_needles(const InputRequest& request);
StringInputPointer strings_with_near_twins(const InputRequest& request);

// A step is one place.
StringInputPointer random_positions(const InputRequest& request);
StringInputPointer short_spans(const InputRequest& request);

// A step is a run that starts anywhere: a slow design must not get only the cheap early positions.
StringInputPointer sequential_runs(const InputRequest& request, std::size_t strings_in_turn);
StringInputPointer separated_runs(const InputRequest& request);

}  // namespace strdict
