// Inputs of the program workloads. A document is `size` records, tokens or code objects that a
// fresh runtime takes in; small ones come many to a case.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "strdict/benchmarks/harness/input.h"
#include "strdict/benchmarks/harness/inputs/text_list.h"

namespace strdict {

struct Field {
  std::uint32_t name;  // A place in the document's `names`.
  bool is_string;      // If so its text follows its key's in the document's text.
};

struct Record {
  std::uint32_t field_end;
  std::uint32_t shape;  // Records with the same keys in the same order are of one class.
  std::uint32_t absent_name;
};

struct Access {
  std::uint32_t object;
  std::uint32_t name;
  bool is_store;
};

struct Document {
  TextList text;  // Every key, string value, word or constant, as a parser meets them.

  TextList names;  // The distinct keys, and last one that no record has.
  std::vector<Record> records;
  std::vector<Field> fields;
  std::size_t shape_count = 0;
  std::size_t string_count = 0;  // Texts that become plain strings.

  std::vector<std::uint8_t> is_name;  // For each text of a code object.
};

struct ProgramInput : Input {
  std::vector<Document> documents;
  std::vector<Access> accesses;
};

using ProgramInputPointer = std::unique_ptr<ProgramInput>;

// A step is one document.
ProgramInputPointer record_documents(const InputRequest& request);
ProgramInputPointer word_documents(const InputRequest& request);
ProgramInputPointer code_documents(const InputRequest& request);

// A step is one access to the one document.
ProgramInputPointer accessed_objects(const InputRequest& request);

}  // namespace strdict
