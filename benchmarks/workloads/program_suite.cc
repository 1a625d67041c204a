#include "strdict/benchmarks/workloads/program_suite.h"

#include "strdict/benchmarks/workloads/suites.h"
#include "strdict/impl/dict/reference.h"
#include "strdict/impl/intern/reference.h"
#include "strdict/impl/string/reference.h"

namespace strdict {

void add_program_suite(Registry& registry) {
  registry.add(Suite{
      .name = "program",
      .size_counts = "records, tokens or code objects",
      .bytes_per_size = 6000,
      .sizes_by_hand = {1000, 100'000},
      .data = {{"stdlib",
                "syntax-tree nodes, identifiers and code objects of Python's standard library",
                false},
               {"records", "generated records with few key sets and many repeated strings"}},
      .workloads =
          {
              {"records",
               "record",
               "load records, look their fields up, iterate, release",
               runs("records", record_documents),
               {},
               "records"},
              {"attributes",
               "access",
               "read and write objects' attributes by constant names",
               runs("attributes", accessed_objects),
               {},
               "records"},
              {"word-count", "token", "count how often each token occurs",
               runs("word-count", word_documents)},
              {"load-code",
               "code object",
               "load code objects' names and constants, then release them",
               runs("load-code", code_documents),
               {},
               "code_objects"},
          },
      .reads_structure = true});
  using Naive = program_workloads::Stack<ReferenceString, ReferenceDict<ReferenceInterner::Key>,
                                         ReferenceInterner>;
  registry.add("program", kReferenceLabel, program_workloads::kKernels<Naive>);
}

}  // namespace strdict
