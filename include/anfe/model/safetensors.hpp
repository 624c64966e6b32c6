#pragma once

#include <string>
#include <string_view>

#include "anfe/base/json.hpp"
#include "anfe/model/tensor.hpp"

namespace anfe {

/// The named tensors of a safetensors file. The bytes must outlive it.
class Safetensors {
 public:
  explicit Safetensors(std::string_view bytes);

  /// Throws unless the tensor is there, of 32-bit floats, and of this shape.
  Tensor read(const std::string& name, const Shape& shape) const;

 private:
  Json header_;
  std::string_view data_;
};

}  // namespace anfe
