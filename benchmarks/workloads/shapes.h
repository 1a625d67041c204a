// The classes that dicts are made from, for a design that shares keys among a class's instances.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "strdict/impl/dict/concept.h"

namespace strdict {

inline constexpr std::uint32_t kNoShape = 0xFFFFFFFF;

template <Dict D>
class Shapes {
 public:
  explicit Shapes(std::size_t /*count*/ = 0) {}
  static D new_dict(std::uint32_t /*shape*/) { return D(); }
};

template <SharesKeys D>
class Shapes<D> {
 public:
  explicit Shapes(std::size_t count = 0) : shapes_(count) {}
  D new_dict(std::uint32_t shape) { return shape == kNoShape ? D() : D(shapes_[shape]); }

 private:
  std::vector<typename D::Shape> shapes_;
};

}  // namespace strdict
