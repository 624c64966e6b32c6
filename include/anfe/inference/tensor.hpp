#pragma once

#include <cstdint>
#include <vector>

namespace anfe {

using Shape = std::vector<std::int64_t>;

/// A side of a shape that may differ from run to run.
inline constexpr std::int64_t any_size = -1;

/// Values in row-major order.
struct Tensor {
  Shape shape;
  std::vector<float> values;
};

}  // namespace anfe
