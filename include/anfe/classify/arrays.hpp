#pragma once

#include "anfe/base/json.hpp"
#include "anfe/classify/examples.hpp"

namespace anfe {

/// A large array in a model file: its `rows`, its `columns`, and its `values` as little-endian 32-bit floats
/// in base64.
Json matrix_to_json(const Eigen::Ref<const Matrix>& matrix);

/// Throws unless the values are finite and fill the shape, and the shape is the one asked for.
Matrix matrix_from_json(const Json& json, Eigen::Index rows = Eigen::Dynamic,
                        Eigen::Index columns = Eigen::Dynamic);

}  // namespace anfe
