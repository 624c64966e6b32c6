#include "anfe/classify/arrays.hpp"

#include <cstring>

#include "anfe/base/digest.hpp"
#include "anfe/base/json_fields.hpp"

namespace anfe {

Json matrix_to_json(const Eigen::Ref<const Matrix>& matrix) {
  const std::size_t bytes = matrix.size() * sizeof(float);
  if (bytes > max_json_bytes / 4 * 3)
    throw Error("an array of {} x {} values is too large for a model file", matrix.rows(), matrix.cols());
  return {{"rows", matrix.rows()},
          {"columns", matrix.cols()},
          {"values", to_base64({reinterpret_cast<const char*>(matrix.data()), bytes})}};
}

Matrix matrix_from_json(const Json& json, Eigen::Index rows, Eigen::Index columns) {
  const auto side = [&](const char* key, Eigen::Index wanted) -> Eigen::Index {
    const int given = integer_at(json, key, 0, 1, 1'000'000'000);
    if (wanted != Eigen::Dynamic && given != wanted)
      throw Error("an array has {} {}, and needs {}", given, key, wanted);
    return given;
  };
  rows = side("rows", rows);
  columns = side("columns", columns);
  const std::string bytes = from_base64(json.at("values").get_ref<const std::string&>());
  if (bytes.size() != rows * columns * sizeof(float)) throw Error("an array's values do not fill its shape");
  Matrix matrix(rows, columns);
  std::memcpy(matrix.data(), bytes.data(), bytes.size());
  if (!matrix.allFinite()) throw Error("an array holds a value that is not a number");
  return matrix;
}

}  // namespace anfe
