#pragma once

#include <Eigen/Core>
#include <functional>
#include <span>
#include <vector>

#include "anfe/dataset/draw.hpp"

namespace anfe {

/// A vector in each row.
using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Vectors that are too many to hold in memory. Thread-safe.
class StoredVectors {
 public:
  virtual ~StoredVectors() = default;
  virtual Eigen::Index width() const = 0;
  virtual Eigen::RowVectorXf row(std::size_t number) const = 0;
};

/// Chosen rows of one matrix, or of several side by side. The matrices are not copied and must outlive it.
struct Vectors {
  std::vector<const Matrix*> matrices;
  Rows rows;
  const StoredVectors* stored = nullptr;  ///< in place of the matrices

  std::size_t size() const { return rows.size(); }
  Eigen::Index width() const;

  /// A copy of `count` vectors from position `first`.
  Matrix gather(std::size_t first, std::size_t count) const;

  /// Visits all vectors a few hundred at a time, with the position of the first, so memory stays small.
  void for_each_block(const std::function<void(const Matrix& block, std::size_t first)>& visit) const;
};

/// A training set. `labels` and `folds` have an entry for each vector.
struct Examples {
  Vectors vectors;
  std::vector<Label> labels;
  std::vector<int> folds;  ///< for cross-validation inside the training set

  int fold_count() const;
  PerLabel<std::size_t> counts() const;

  bool has_both_labels() const { return counts().female > 0 && counts().male > 0; }

  /// Each class's mean, of the raw vectors or of them at length 1.
  PerLabel<Eigen::RowVectorXf> class_means(bool at_unit_length) const;

  /// Of a score for each example. Those that are NaN do not count.
  double balanced_accuracy(const Eigen::VectorXd& scores) const;

  /// The positions of the examples in this fold, or of all others.
  Rows in_fold(int fold) const;
  Rows outside_fold(int fold) const;

  Examples subset(const Rows& positions) const;
};

/// Each row at length 1. A row of zeros stays so.
Matrix unit_rows(const Matrix& vectors);

}  // namespace anfe
