#pragma once

#include "anfe/base/json.hpp"
#include "anfe/classify/examples.hpp"
#include "anfe/classify/parameters.hpp"

// What a classifier does to its vectors first. It is learned from the training vectors alone.
namespace anfe {

/// All three centre each value. `range` is LIBSVM's advice: the training range becomes one unit, and what
/// lies outside is clipped. `standard` gives unit variance.
enum class Scaling { range, standard, none };

struct PreparationOptions {
  Scaling scale = Scaling::range;
  int pca = 0;   ///< replace the first matrix by this many principal components of its standardised values
  int pool = 1;  ///< replace each run of this many values in the last matrix by its mean

  /// From the parameters `scale`, `pca` and `pool`.
  static PreparationOptions read(const Parameters& parameters, Scaling default_scale);
};

/// Clips, shifts and stretches each column.
class Scaler {
 public:
  Scaler() = default;
  Scaler(const Matrix& vectors, Scaling scaling);
  Scaler(const Json& json, Eigen::Index width);

  void apply(Matrix& vectors) const;
  Json to_json() const;

 private:
  enum Row { lowest, highest, mean, factor, row_count };
  Matrix table_;
};

class Preparation {
 public:
  /// Learns from `vectors`, and leaves them in `prepared`.
  Preparation(const Vectors& vectors, const PreparationOptions& options, int jobs, Matrix& prepared);
  explicit Preparation(const Json& json);

  Eigen::Index width_before() const { return width_; }
  Eigen::Index width_after() const;

  Matrix apply(const Matrix& vectors) const;
  Json to_json() const;

 private:
  /// PCA and pooling.
  Matrix reduce(const Matrix& vectors) const;
  void check_parts() const;

  // A vector is its projected values, those that stay, and its pooled ones.
  Eigen::Index width_ = 0;
  Eigen::Index pooled_width_ = 0;
  int pool_ = 1;
  Matrix components_;  // empty without PCA
  Scaler before_pca_;
  Scaler scaler_;
};

}  // namespace anfe
