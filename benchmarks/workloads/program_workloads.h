// The program suite's timed passes, over a stack: a string type for values, an interner whose
// handles are the keys, and a table. program_suite.cc says what each one stands for.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "strdict/benchmarks/harness/contestant.h"
#include "strdict/benchmarks/harness/heap/heap.h"
#include "strdict/benchmarks/workloads/program_inputs.h"
#include "strdict/benchmarks/workloads/shapes.h"
#include "strdict/impl/intern/concept.h"
#include "strdict/impl/string/concept.h"

namespace strdict::program_workloads {

template <String StringType, Dict TableType, Interner InternerType>
struct Stack {
  using S = StringType;
  using D = TableType;
  using I = InternerType;
  using K = typename I::Key;
};

// A program's own constants: one key for each name, hashed.
template <Interner I>
[[gnu::noinline]] std::vector<typename I::Key> constants(I& interner, const TextList& names) {
  std::vector<typename I::Key> keys;
  keys.reserve(names.size());
  for (std::size_t i = 0; i < names.size(); ++i)
    opaque(keys.emplace_back(interner.intern(names[i])).hash());
  return keys;
}

// Parsed records. A string value is stored as its place in `strings_`, tagged in the lowest bit.
template <class Stack>
class Records {
 public:
  explicit Records(const Document& document) : document_(document), shapes_(document.shape_count) {
    strings_.reserve(document.string_count);
    records_.reserve(document.records.size());
    std::size_t field = 0;
    std::size_t text = 0;
    for (const Record& record : document.records) {
      auto& dict = records_.emplace_back(shapes_.new_dict(record.shape));
      for (; field < record.field_end; ++field) {
        const auto key = interner_.intern(document.text[text++]);
        Value value = 2 * field;
        if (document.fields[field].is_string) {
          value = 2 * strings_.size() + 1;
          strings_.push_back(Stack::S::from_utf8(document.text[text++]).value());
        }
        dict.set(key, value);
      }
    }
  }

  // Looks up each field and one absent name in every record, then iterates over all.
  Checksum use() {
    const auto names = constants(interner_, document_.names);
    Checksum sum = 0;
    std::size_t field = 0;
    for (std::size_t i = 0; i < records_.size(); ++i) {
      const Record& record = document_.records[i];
      for (; field < record.field_end; ++field) {
        const Value value = records_[i].get(names[document_.fields[field].name]).value_or(2);
        sum += value % 2 == 1 ? strings_[value / 2].length() : value;
      }
      sum += records_[i].get(names[record.absent_name]).value_or(1);
    }
    for (const auto& dict : records_) {
      dict.for_each([&sum](const typename Stack::K& key, Value value) {
        consume(key);
        sum += opaque(value);
      });
    }
    return sum;
  }

 private:
  const Document& document_;
  typename Stack::I interner_;
  Shapes<typename Stack::D> shapes_;
  std::vector<typename Stack::S> strings_;
  std::vector<typename Stack::D> records_;
};

// counts[word] = counts.get(word, 0) + 1
template <class Stack>
class WordCounts {
 public:
  explicit WordCounts(const Document& document) {
    for (std::size_t i = 0; i < document.text.size(); ++i) {
      const auto word = interner_.intern(document.text[i]);
      counts_.set(word, counts_.get(word).value_or(0) + 1);
    }
  }

  Checksum use() const {
    Checksum sum = counts_.size();
    counts_.for_each(
        [&sum](const typename Stack::K& /*word*/, Value count) { sum += count * count; });
    return sum;
  }

 private:
  typename Stack::I interner_;
  typename Stack::D counts_;
};

// The strings of code objects, as an import leaves them.
template <class Stack>
class Code {
 public:
  explicit Code(const Document& document) {
    names_.reserve(document.text.size() - document.string_count);
    constants_.reserve(document.string_count);
    for (std::size_t i = 0; i < document.text.size(); ++i) {
      if (document.is_name[i] != 0) {
        names_.push_back(interner_.intern(document.text[i]));
      } else {
        constants_.push_back(Stack::S::from_utf8(document.text[i]).value());
      }
    }
  }

  Checksum use() const {
    constexpr std::size_t kNamesPerRead = 256;
    std::string text;
    for (std::size_t i = 0; i < names_.size(); i += kNamesPerRead)
      interner_.append_text(names_[i], text);
    Checksum sum = names_.size() + std::hash<std::string>()(text);
    for (const auto& constant : constants_) sum += constant.length();
    return sum;
  }

 private:
  typename Stack::I interner_;
  std::vector<typename Stack::K> names_;
  std::vector<typename Stack::S> constants_;
};

// Loads a document, uses it and releases it. The audit counts every document loaded at once.
template <class Loaded>
class LoadAndUse final : public Contestant {
 public:
  using In = ProgramInput;

  explicit LoadAndUse(const In& input) : input_(input) {}

  [[gnu::flatten]] Checksum pass(Range range) override {
    Checksum sum = 0;
    for (const Document& document : range.of(input_.documents)) sum += load(document)->use();
    return sum;
  }

  void hold() override {
    held_.reserve(input_.documents.size());
    const CountedScope scope;
    for (const Document& document : input_.documents) held_.push_back(load(document));
  }

 private:
  [[gnu::noinline, gnu::flatten]] static std::unique_ptr<Loaded> load(const Document& document) {
    return std::make_unique<Loaded>(document);
  }

  const In& input_;
  std::vector<std::unique_ptr<Loaded>> held_;
};

// One function's constants give the objects their attributes, and another's read them. Without
// interning the two are equal strings but different objects.
template <class Stack>
class Attributes final : public Contestant {
 public:
  using In = ProgramInput;

  explicit Attributes(const In& input) : input_(input) {
    const Document& document = input.documents.front();
    const CountedScope scope;
    interner_ = std::make_unique<typename Stack::I>();
    const auto defined = constants(*interner_, document.names);
    used_ = constants(*interner_, document.names);
    shapes_ = Shapes<typename Stack::D>(document.shape_count);
    objects_.reserve(document.records.size());
    std::size_t field = 0;
    for (const Record& record : document.records) {
      auto& object = objects_.emplace_back(shapes_.new_dict(record.shape));
      for (; field < record.field_end; ++field) {
        const std::uint32_t name = document.fields[field].name;
        object.set(defined[name], value_of(objects_.size() - 1, name));
      }
    }
  }

  [[gnu::flatten]] Checksum pass(Range range) override {
    Checksum sum = 0;
    for (const Access& access : range.of(input_.accesses)) {
      auto& object = objects_[access.object];
      sum += access.is_store
                 ? Checksum{object.set(used_[access.name], value_of(access.object, access.name))}
                 : object.get(used_[access.name]).value_or(1);
    }
    return sum;
  }

 private:
  // A store writes what is there, so a pass leaves the objects as it found them.
  static Value value_of(std::size_t object, std::size_t name) { return 2 + object + name; }

  const In& input_;
  std::unique_ptr<typename Stack::I> interner_;
  std::vector<typename Stack::K> used_;
  Shapes<typename Stack::D> shapes_;
  std::vector<typename Stack::D> objects_;
};

}  // namespace strdict::program_workloads
