#pragma once

#include "kernel_cache.hpp"

namespace anfe {

/// A score is the bias plus the weighted kernel values at the support vectors. Positive is female.
struct SvmSolution {
  Rows support;  ///< positions among all examples
  Eigen::VectorXd weights;
  double bias = 0;
  Eigen::VectorXd scores;  ///< of all examples, also those that it was not trained on
};

/// Trains on the examples at `training`, which must hold both classes. `kernel` and `labels` are of all
/// examples. The problem and the tolerance are those of LIBSVM's C-SVC.
SvmSolution solve_svm(KernelCache& kernel, std::span<const Label> labels, const Rows& training, double cost,
                      int jobs);

}  // namespace anfe
