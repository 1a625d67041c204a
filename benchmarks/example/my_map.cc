#include <unordered_map>

#include "strdict/benchmarks/entries/add_dict.h"
#include "strdict/benchmarks/entries/builtin.h"
#include "strdict/impl/peers/stl_dict.h"

// Put your own map here. It gets the same keys, values and hash as its rivals.
template <class Key>
using MyMap = strdict::StlDict<std::unordered_map<Key, strdict::Value, strdict::KeyHash>>;

int main(int argc, char** argv) {
  strdict::Registry registry;
  strdict::add_builtin(registry);
  strdict::add_dict<MyMap>(registry, {.name = "my-map", .summary = "our current design"});
  return strdict::run(registry, argc, argv);
}
