// The string suite's timed passes. string_suite.cc says what each one stands for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "strdict/benchmarks/harness/contestant.h"
#include "strdict/benchmarks/harness/heap/heap.h"
#include "strdict/benchmarks/workloads/string_inputs.h"
#include "strdict/impl/string/concept.h"

namespace strdict::string_workloads {

template <String S>
S decoded(std::string_view text) {
  return S::from_utf8(text).value();
}

template <String S>
[[gnu::noinline]] Checksum digest_in_full(const S& text) {
  Checksum sum = text.length();
  text.for_each([&sum](char32_t point) { sum = sum * 31 + point; });
  return sum;
}

// Reading a timed result would build its lazy index, so only the audit looks past the length.
template <String S>
Checksum digest(const S& text, const Input& input) {
  escape(text);
  return input.thorough ? digest_in_full(text) : text.length();
}

template <String S>
[[gnu::noinline]] std::vector<S> decode_all(const TextList& texts) {
  std::vector<S> strings;
  strings.reserve(texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i) strings.push_back(decoded<S>(texts[i]));
  return strings;
}

// When the pool is made, and whether its lazy indexes are built.
enum class Pool : std::uint8_t { kCold, kWarm, kColdForAudit, kWarmForAudit };

template <String S>
class OnStrings : public Contestant {
 public:
  using In = StringInput;

  OnStrings(const In& input, Pool pool) : input_(input), pool_(pool) {
    if (pool == Pool::kCold || pool == Pool::kWarm) OnStrings::hold();
  }

  void hold() override {
    if (!strings_.empty()) return;
    const CountedScope scope;
    strings_ = decode_all<S>(input_.texts);
    if (pool_ != Pool::kWarm && pool_ != Pool::kWarmForAudit) return;
    for (const S& text : strings_) {
      if (text.length() > 0) opaque(text.at(text.length() / 2) + text.at(text.length() - 1));
    }
  }

  Parts parts() const override {
    Parts parts;
    for (const S& text : strings_) parts.add(text);
    return parts;
  }

 protected:
  const In& input_;
  std::vector<S> strings_;

 private:
  Pool pool_;
};

// Sums `Step::run` over a range.
template <String S, class Step>
class Steps final : public OnStrings<S> {
 public:
  explicit Steps(const StringInput& input)
      : OnStrings<S>(input, Step::kPool), others_(decode_all<S>(input.others)) {}

  [[gnu::noinline, gnu::flatten]] Checksum pass(Range range) override {
    const View view{this->input_, this->strings_.data(), others_.data(), bytes_};
    Checksum sum = 0;
    Step step;
    for (std::size_t i = range.begin; i < range.end; ++i) sum += step.run(view, i);
    return sum;
  }

 private:
  struct View {
    const StringInput& input;
    const S* strings;
    const S* others;
    std::string& bytes;
    // Copied out of `input`, so that a call to an opaque function does not make a step reload them.
    const Position* positions = input.positions.data();
    const Span* spans = input.spans.data();

    S fresh(std::size_t index) const { return decoded<S>(input.texts[index]); }
  };

  std::vector<S> others_;
  std::string bytes_;
};

struct Decode {
  static constexpr Pool kPool = Pool::kColdForAudit;
  static Checksum run(const auto& view, std::size_t i) { return digest(view.fresh(i), view.input); }
};

struct IndexFirst {
  static constexpr Pool kPool = Pool::kWarmForAudit;
  static Checksum run(const auto& view, std::size_t i) {
    const auto text = view.fresh(i);
    escape(text);
    return text.length() == 0 ? 0 : text.at(text.length() / 2);
  }
};

// A hash cannot go into a checksum, but its agreement with an equal string's can.
struct Hash {
  static constexpr Pool kPool = Pool::kColdForAudit;
  static Checksum run(const auto& view, std::size_t i) {
    const auto text = view.fresh(i);
    const std::uint64_t hash = opaque(text.hash());
    return text.length() + (view.input.thorough && hash != view.fresh(i).hash() ? 1 : 0);
  }
};

struct Encode {
  static constexpr Pool kPool = Pool::kCold;
  static Checksum run(const auto& view, std::size_t i) {
    view.bytes.clear();
    view.strings[i].append_utf8(view.bytes);
    return view.bytes.size() + (view.input.thorough && view.bytes != view.input.texts[i] ? 1 : 0);
  }
};

struct Iterate {
  static constexpr Pool kPool = Pool::kCold;
  static Checksum run(const auto& view, std::size_t i) {
    Checksum sum = 0;
    view.strings[i].for_each([&sum](char32_t point) { sum += opaque(point); });
    return sum;
  }
};

struct IndexRandom {
  static constexpr Pool kPool = Pool::kWarm;
  static Checksum run(const auto& view, std::size_t i) {
    const Position position = view.positions[i];
    return opaque(view.strings[position.string].at(position.offset));
  }
};

// The offset waits for the last result, through a mask that the compiler cannot see is zero.
struct IndexChase {
  static constexpr Pool kPool = Pool::kWarm;
  std::uint64_t zero = opaque(0);
  std::uint64_t last = 0;

  Checksum run(const auto& view, std::size_t i) {
    const Position position = view.positions[i];
    return last = view.strings[position.string].at(position.offset + (last & zero));
  }
};

// Each read finds its string afresh, as an interpreter's does.
struct IndexRuns {
  static constexpr Pool kPool = Pool::kWarm;
  static Checksum run(const auto& view, std::size_t i) {
    const Span span = view.spans[i];
    const std::size_t last_string = span.string + view.input.strings_in_turn - 1;
    Checksum sum = 0;
    for (std::size_t offset = span.begin; offset < span.end; ++offset) {
      std::size_t string = span.string;
      do {
        sum += view.strings[opaque(string)].at(offset);
      } while (string++ != last_string);
    }
    return sum;
  }
};

struct Slice {
  static constexpr Pool kPool = Pool::kWarm;
  static Checksum run(const auto& view, std::size_t i) {
    const Span span = view.spans[i];
    return digest(view.strings[span.string].slice(span.begin, span.end), view.input);
  }
};

struct Concat {
  static constexpr Pool kPool = Pool::kCold;
  static Checksum run(const auto& view, std::size_t i) {
    const std::size_t next = i + 1 == view.input.lengths.size() ? 0 : i + 1;
    return digest(view.strings[i].concat(view.strings[next]), view.input);
  }
};

struct Find {
  static constexpr Pool kPool = Pool::kCold;
  static Checksum run(const auto& view, std::size_t i) {
    return view.strings[i].find(view.others[i], 0);
  }
};

struct FindSlice {
  static constexpr Pool kPool = Pool::kWarm;
  static Checksum run(const auto& view, std::size_t i) {
    const Span span = view.spans[i];
    const auto& text = view.strings[span.string];
    Checksum sum = 0;
    for (std::size_t from = span.begin; from < span.end;) {
      const std::size_t end = std::min(text.find(view.others[0], from), text.length());
      sum += digest(text.slice(from, end), view.input);
      from = end + 1;
    }
    return sum;
  }
};

struct Compare {
  static constexpr Pool kPool = Pool::kCold;
  static Checksum run(const auto& view, std::size_t i) {
    const int order = view.strings[i].compare(view.others[i]);
    return Checksum{order > 0} + Checksum{order >= 0};
  }
};

}  // namespace strdict::string_workloads
