#include "strdict/benchmarks/harness/inputs/corpus.h"

#include <fstream>
#include <stdexcept>
#include <string_view>

namespace strdict {
namespace {

constexpr std::string_view kMagic = "SDCORP01";

template <class Array>
Array read_section(std::istream& file) {
  std::uint64_t bytes = 0;
  file.read(reinterpret_cast<char*>(&bytes), sizeof bytes);
  Array section(bytes / sizeof(typename Array::value_type), 0);
  file.read(reinterpret_cast<char*>(section.data()),
            static_cast<std::streamsize>(section.size() * sizeof(typename Array::value_type)));
  return section;
}

}  // namespace

Corpus read_corpus(const std::string& path, bool with_structure) {
  std::ifstream file(path, std::ios::binary);
  std::string magic(kMagic.size(), 0);
  file.read(magic.data(), kMagic.size());
  if (magic != kMagic) throw std::runtime_error("not a corpus file: " + path);

  Corpus corpus;
  auto bytes = read_section<std::string>(file);
  corpus.strings = TextList(std::move(bytes), read_section<Ids>(file));
  corpus.texts = read_section<Ids>(file);
  corpus.tokens = read_section<Ids>(file);
  if (with_structure) {
    for (Ids* section : {&corpus.record_ends, &corpus.field_keys, &corpus.field_values,
                         &corpus.code_ends, &corpus.code_strings}) {
      *section = read_section<Ids>(file);
    }
  }
  if (!file) throw std::runtime_error("the corpus file is cut short: " + path);
  if (corpus.tokens.empty()) corpus.tokens = corpus.texts;
  return corpus;
}

}  // namespace strdict
