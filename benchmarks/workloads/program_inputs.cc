#include "strdict/benchmarks/workloads/program_inputs.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <functional>
#include <string>

#include "strdict/benchmarks/harness/inputs/names.h"
#include "strdict/benchmarks/workloads/shapes.h"
#include "strdict/impl/base/names.h"

namespace strdict {
namespace {

// `count` consecutive things of a corpus from `first`, starting over at its end.
struct Window {
  std::size_t first;
  std::size_t count;
};

// Gives each record one of the document's keys that it lacks, where a few draws find one.
void choose_absent_names(Document& document, Random& random) {
  const std::size_t known = document.names.size();
  std::size_t longest = 0;
  for (std::size_t i = 0; i < known; ++i) longest = std::max(longest, document.names[i].size());
  document.names.add(std::string(longest + 1, '_'));

  std::size_t begin = 0;
  for (Record& record : document.records) {
    const auto fields = Range{begin, record.field_end}.of(document.fields);
    record.absent_name = known;
    for (int draw = 0; draw < 4 && record.absent_name == known; ++draw) {
      const std::uint32_t name = random.below(known);
      if (std::ranges::count(fields, name, &Field::name) == 0) record.absent_name = name;
    }
    begin = record.field_end;
  }
}

Document cut_records(const Corpus& corpus, Window window, Random& random) {
  Document document;
  absl::flat_hash_map<std::uint32_t, std::uint32_t> names;
  absl::flat_hash_map<Ids, std::uint32_t> first_with_keys;
  for (std::size_t i = 0; i < window.count; ++i) {
    const Range fields =
        range_ending(corpus.record_ends, (window.first + i) % corpus.record_ends.size());
    for (std::size_t field = fields.begin; field < fields.end; ++field) {
      const std::string_view key = corpus.strings[corpus.field_keys[field]];
      const auto [name, is_new] = names.try_emplace(corpus.field_keys[field], names.size());
      if (is_new) document.names.add(key);
      document.text.add(key);
      document.fields.push_back({name->second, corpus.field_values[field] != kNotAString});
      if (document.fields.back().is_string) {
        document.text.add(corpus.strings[corpus.field_values[field]]);
        ++document.string_count;
      }
    }
    document.records.push_back({static_cast<std::uint32_t>(document.fields.size()), kNoShape, 0});

    // A key set makes a class once a second record has it.
    const auto keys = fields.of(corpus.field_keys);
    const auto [first, is_first] = first_with_keys.try_emplace(Ids(keys.begin(), keys.end()), i);
    if (is_first || keys.empty()) continue;
    std::uint32_t& shape = document.records[first->second].shape;
    if (shape == kNoShape) shape = document.shape_count++;
    document.records.back().shape = shape;
  }
  choose_absent_names(document, random);
  return document;
}

Document cut_words(const Corpus& corpus, Window window, Random& /*random*/) {
  Document document;
  for (std::size_t i = 0; i < window.count; ++i) {
    document.text.add(corpus.strings[corpus.tokens[(window.first + i) % corpus.tokens.size()]]);
  }
  return document;
}

// CPython interns a code object's names, and those of its constants that look like names.
Document cut_code(const Corpus& corpus, Window window, Random& /*random*/) {
  Document document;
  for (std::size_t i = 0; i < 2 * window.count; ++i) {
    const std::size_t part = (2 * window.first + i) % corpus.code_ends.size();
    const auto ids = range_ending(corpus.code_ends, part).of(corpus.code_strings);
    for (const std::uint32_t id : ids) {
      document.text.add(corpus.strings[id]);
      document.is_name.push_back(part % 2 == 0 || is_name_like(corpus.strings[id]) ? 1 : 0);
      document.string_count += 1 - document.is_name.back();
    }
  }
  return document;
}

struct Source {
  const char* things;
  std::size_t (*count)(const Corpus&);
  Document (*cut)(const Corpus&, Window, Random&);
};

constexpr Source kRecords{"records", [](const Corpus& corpus) { return corpus.record_ends.size(); },
                          cut_records};
constexpr Source kWords{"strings", [](const Corpus& corpus) { return corpus.tokens.size(); },
                        cut_words};
constexpr Source kCode{"code objects",
                       [](const Corpus& corpus) { return corpus.code_ends.size() / 2; }, cut_code};

ProgramInputPointer make_documents(const InputRequest& request, const Source& source,
                                   std::size_t least_texts, Random& random) {
  if (request.corpus == nullptr && request.data != "records") {
    throw std::invalid_argument("no program data " + request.data);
  }
  const Corpus generated = request.corpus == nullptr
                               ? generate_records(std::max(request.size, least_texts / 4), random)
                               : Corpus();
  const Corpus& corpus = request.corpus == nullptr ? generated : *request.corpus;
  const std::size_t available = source.count(corpus);
  if (available == 0) throw Skip(std::string("the data has no ") + source.things);

  auto input = std::make_unique<ProgramInput>();
  input->size = request.size == 0 ? available : request.size;
  std::size_t texts = 0;
  do {
    const std::size_t first =
        input->size < available ? random.below(available - input->size + 1) : 0;
    texts +=
        1 +
        input->documents.emplace_back(source.cut(corpus, {first, input->size}, random)).text.size();
  } while (texts < least_texts);
  input->items = input->size * input->documents.size();
  input->set_equal_steps(input->documents.size(), input->size);
  return input;
}

ProgramInputPointer streamed_documents(const InputRequest& request, const Source& source) {
  Random random(request.seed);
  return make_documents(request, source, request.stream() / 2, random);
}

}  // namespace

ProgramInputPointer record_documents(const InputRequest& request) {
  return streamed_documents(request, kRecords);
}
ProgramInputPointer word_documents(const InputRequest& request) {
  return streamed_documents(request, kWords);
}
ProgramInputPointer code_documents(const InputRequest& request) {
  return streamed_documents(request, kCode);
}

ProgramInputPointer accessed_objects(const InputRequest& request) {
  constexpr std::size_t kAccessesPerVisit = 4;
  Random random(request.seed);
  auto input = make_documents(request, kRecords, 0, random);
  const Document& document = input->documents.front();
  while (input->accesses.size() <
         std::clamp(2 * input->size, request.stream(), 8 * request.stream())) {
    const std::uint32_t object = random.below(input->size);
    const Record& record = document.records[object];
    const auto fields =
        Range{object == 0 ? 0 : document.records[object - 1].field_end, record.field_end}.of(
            document.fields);
    for (std::size_t i = 0; i < (fields.empty() ? 1 : kAccessesPerVisit); ++i) {
      if (fields.empty() || random.percent(10)) {
        input->accesses.push_back({object, record.absent_name, false});
      } else {
        input->accesses.push_back({object, random.pick(fields).name, random.percent(15)});
      }
    }
  }
  input->set_equal_steps(input->accesses.size());
  return input;
}

}  // namespace strdict
