#pragma once

#include "strdict/benchmarks/harness/registry.h"
#include "strdict/benchmarks/workloads/dict_workloads.h"

namespace strdict::dict_workloads {

template <class WithIntegers, class WithTexts>
std::unique_ptr<Contestant> make_for_keys(const Input& input) {
  return dynamic_cast<const DictInput&>(input).has_text_keys()
             ? make_contestant<WithTexts>(input)
             : make_contestant<WithIntegers>(input);
}

// `I` is a design's table for integers and `T` its table for texts.
template <Dict I, Dict T>
inline constexpr Kernel kKernels[] = {
    {"build", make_for_keys<Build<I, IntKey, false>, Build<T, TextKey, false>>},
    {"build-bulk", make_for_keys<Build<I, IntKey, true>, Build<T, TextKey, true>>},
    {"get", make_for_keys<Get<I, IntKey, false>, Get<T, TextKey, false>>},
    {"get-chained", make_for_keys<Get<I, IntKey, true>, Get<T, TextKey, true>>},
    {"get-batch", make_for_keys<GetBatch<I, IntKey>, GetBatch<T, TextKey>>},
    {"items", make_for_keys<Iterate<I, IntKey, true, true>, Iterate<T, TextKey, true, true>>},
    {"keys", make_for_keys<Iterate<I, IntKey, true, false>, Iterate<T, TextKey, true, false>>},
    {"values", make_for_keys<Iterate<I, IntKey, false, true>, Iterate<T, TextKey, false, true>>},
    {"copy", make_for_keys<Copy<I, IntKey>, Copy<T, TextKey>>},
    {"churn", make_for_keys<Churn<I, IntKey>, Churn<T, TextKey>>},
    {"queue", make_for_keys<Queue<I, IntKey, false>, Queue<T, TextKey, false>>},
    {"queue-oldest", make_for_keys<Queue<I, IntKey, true>, Queue<T, TextKey, true>>},
};

}  // namespace strdict::dict_workloads
