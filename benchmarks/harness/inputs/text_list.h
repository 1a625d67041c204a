// Many texts end to end in one buffer, as a parser would meet them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "strdict/benchmarks/harness/pass.h"

namespace strdict {

using Ids = std::vector<std::uint32_t>;

class TextList {
 public:
  TextList() = default;
  TextList(std::string bytes, const Ids& ends) : bytes_(std::move(bytes)) {
    bounds_.append_range(ends);
  }

  void add(std::string_view text) {
    bytes_ += text;
    bounds_.push_back(bytes_.size());
  }

  std::size_t size() const { return bounds_.size() - 1; }
  std::size_t byte_count() const { return bytes_.size(); }

  std::string_view operator[](std::size_t index) const {
    return {bytes_.data() + bounds_[index], bounds_[index + 1] - bounds_[index]};
  }

  std::vector<std::string_view> views() const {
    std::vector<std::string_view> all(size());
    for (std::size_t i = 0; i < size(); ++i) all[i] = (*this)[i];
    return all;
  }

 private:
  std::string bytes_;
  std::vector<std::size_t> bounds_ = {0};
};

// The `index`th of the consecutive ranges that end at `ends`.
template <class Ends>
Range range_ending(const Ends& ends, std::size_t index) {
  return {index == 0 ? 0 : std::size_t{ends[index - 1]}, ends[index]};
}

}  // namespace strdict
