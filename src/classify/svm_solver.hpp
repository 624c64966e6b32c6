#pragma once

#include <svm.h>

#include <memory>

#include "anfe/classify/examples.hpp"

namespace anfe {

/// A score is the bias plus the weighted kernel values at the support vectors. Positive is female.
struct SvmSolution {
  Rows support;  ///< positions among all examples
  Eigen::VectorXd weights;
  double bias = 0;
};

/// From a dot product and the two squared lengths. A `gamma` of 0 stands for the linear kernel, any other for
/// RBF.
inline double svm_kernel(double gamma, double product, double first, double second) {
  return gamma == 0 ? product : std::exp(-gamma * std::max(0.0, first + second - 2 * product));
}

/// LIBSVM on a kernel matrix that is computed once, for all folds and costs. Thread-safe.
class SvmSolver {
 public:
  /// Throws if the kernel matrix of so many examples cannot fit in this machine's memory.
  static void check_size(std::size_t examples);

  /// `gram` holds the examples' dot products.
  SvmSolver(const Matrix& gram, double gamma, std::span<const Label> labels, int jobs);

  /// Trains on some of the examples, which must hold both classes.
  SvmSolution solve(const Rows& examples, double cost) const;

  double score(const SvmSolution& solution, std::size_t example) const;

 private:
  /// As LIBSVM wants it: the example's number, counted from 1, its kernel values, and an end mark.
  svm_node* row(std::size_t example) const { return &nodes_[example * (labels_.size() + 2)]; }

  std::span<const Label> labels_;
  std::unique_ptr<svm_node[]> nodes_;
};

}  // namespace anfe
