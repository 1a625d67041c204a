#include "strdict/benchmarks/workloads/string_inputs.h"

#include <algorithm>
#include <map>

#include "strdict/benchmarks/harness/inputs/prose.h"
#include "strdict/impl/base/utf8.h"

namespace strdict {
namespace {

// A pool that is read at random places stays in the second-level cache where its strings allow.
constexpr std::size_t kResidentPoints = 1 << 16;
constexpr std::size_t kLongestRun = 256;

StringInputPointer make_pool(const InputRequest& request, std::size_t least_strings,
                             std::size_t least_points, Random& random) {
  auto input = std::make_unique<StringInput>();
  input->texts = make_prose(request, least_strings, least_points, random);
  for (std::size_t i = 0; i < input->texts.size(); ++i) {
    input->lengths.push_back(count_code_points(input->texts[i]));
    input->items += input->lengths.back();
  }
  if (input->items == 0) throw Skip("every string is empty");
  input->payload = input->texts.byte_count();
  const std::size_t count = input->texts.size();
  input->size = std::max<std::size_t>(1, (input->items + count / 2) / count);
  return input;
}

// Here the text itself is the stream that must not be memorised.
StringInputPointer streamed_pool(const InputRequest& request) {
  Random random(request.seed);
  return make_pool(request, 1, request.stream(), random);
}

// Enough probes for them to cover a pool beyond the cache.
std::size_t probe_count(const InputRequest& request, const StringInput& input) {
  return std::clamp(input.items / 4, request.stream(), 16 * request.stream());
}

Position random_position(const StringInput& input, Random& random) {
  for (;;) {
    const std::uint32_t string = random.below(input.lengths.size());
    if (input.lengths[string] > 0) return {string, random.below(input.lengths[string])};
  }
}

Span random_span(const StringInput& input, std::size_t length, Random& random) {
  const std::uint32_t string = random_position(input, random).string;
  const auto kept =
      static_cast<std::uint32_t>(std::min<std::size_t>(length, input.lengths[string]));
  const std::uint32_t begin = random.below(input.lengths[string] - kept + 1);
  return {string, begin, begin + kept};
}

std::string_view last_code_points(std::string_view text, std::size_t count) {
  std::size_t start = text.size();
  while (start > 0 && count > 0) count -= utf8::is_continuation(text[--start]) ? 0 : 1;
  return text.substr(start);
}

char32_t commonest_code_point(const TextList& texts) {
  constexpr std::size_t kSample = 4096;
  std::map<char32_t, std::size_t> counts;
  for (std::size_t i = 0, seen = 0; i < texts.size() && seen < kSample; ++i) {
    utf8::for_each(last_code_points(texts[i], kSample), [&](char32_t point) {
      ++counts[point];
      ++seen;
    });
  }
  return std::ranges::max_element(counts, {}, [](const auto& pair) { return pair.second; })->first;
}

}  // namespace

StringInputPointer whole_strings(const InputRequest& request) {
  auto input = streamed_pool(request);
  for (const std::size_t length : input->lengths) input->add_step(length);
  return input;
}

StringInputPointer neighbouring_pairs(const InputRequest& request) {
  auto input = streamed_pool(request);
  const Ids& lengths = input->lengths;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    input->add_step(std::size_t{lengths[i]} + lengths[(i + 1) % lengths.size()]);
  }
  return input;
}

StringInputPointer strings_with_needles(const InputRequest& request) {
  constexpr std::size_t kNeedleLength = 6;
  auto input = streamed_pool(request);
  for (const std::string_view text : input->texts.views()) {
    const std::string_view needle = last_code_points(text, kNeedleLength);
    input->others.add(needle);
    input->add_step(count_code_points(text.substr(0, text.find(needle) + needle.size())));
  }
  return input;
}

StringInputPointer strings_with_near_twins(const InputRequest& request) {
  auto input = whole_strings(request);
  for (const std::string_view text : input->texts.views()) {
    std::string twin(text);
    // The lowest bit of a code point never decides its width or its validity.
    if (!twin.empty()) twin.back() ^= 1;
    input->others.add(twin);
  }
  return input;
}

StringInputPointer random_positions(const InputRequest& request) {
  Random random(request.seed);
  auto input = make_pool(request, 1, kResidentPoints, random);
  input->positions.resize(probe_count(request, *input));
  std::ranges::generate(input->positions, [&] { return random_position(*input, random); });
  input->set_equal_steps(input->positions.size());
  return input;
}

StringInputPointer short_spans(const InputRequest& request) {
  Random random(request.seed);
  auto input = make_pool(request, 1, kResidentPoints, random);
  input->spans.resize(probe_count(request, *input));
  std::ranges::generate(input->spans,
                        [&] { return random_span(*input, random.between(2, 32), random); });
  input->set_equal_steps(input->spans.size());
  return input;
}

StringInputPointer sequential_runs(const InputRequest& request, std::size_t strings_in_turn) {
  Random random(request.seed);
  auto input = make_pool(request, strings_in_turn, kResidentPoints, random);
  input->strings_in_turn = strings_in_turn;
  const std::size_t strings = input->lengths.size();
  const std::size_t reads = 4 * probe_count(request, *input);
  // The second bound ends the loop for data in which most strings are empty.
  while (input->units_before(input->steps()) < reads && input->steps() < reads) {
    Span run = random_span(*input, kLongestRun / strings_in_turn, random);
    run.string = std::min<std::size_t>(run.string, strings - strings_in_turn);
    for (std::size_t i = 0; i < strings_in_turn; ++i) {
      run.end = std::min(run.end, input->lengths[run.string + i]);
    }
    run.begin = std::min(run.begin, run.end);
    input->spans.push_back(run);
    input->add_step((run.end - run.begin) * strings_in_turn);
  }
  return input;
}

StringInputPointer separated_runs(const InputRequest& request) {
  Random random(request.seed);
  auto input = make_pool(request, 1, kResidentPoints, random);
  const char32_t separator = commonest_code_point(input->texts);
  std::string needle;
  utf8::append(separator, needle);
  input->others.add(needle);

  std::vector<Ids> separators(input->texts.size());
  for (std::size_t i = 0; i < separators.size(); ++i) {
    std::uint32_t position = 0;
    utf8::for_each(input->texts[i], [&](char32_t point) {
      if (point == separator) separators[i].push_back(position);
      ++position;
    });
  }
  while (input->units_before(input->steps()) < request.stream()) {
    const Span run = random_span(*input, kLongestRun, random);
    const Ids& places = separators[run.string];
    input->spans.push_back(run);
    // A piece starts at the run's start and after each separator but one in its last place.
    input->add_step(1 + std::ranges::lower_bound(places, run.end - 1) -
                    std::ranges::lower_bound(places, run.begin));
  }
  return input;
}

}  // namespace strdict
