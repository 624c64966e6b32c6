#pragma once

#include <Eigen/Core>
#include <span>

#include "anfe/dataset/label.hpp"

namespace anfe {

/// Log-odds for female, as a weighted sum of scores.
struct Logistic {
  Eigen::VectorXd weights;
  double bias = 0;
};

/// Logistic regression on held-out scores, a column for each member. Both classes count equally, however
/// many examples each has. No weight is negative, so a member that is no help is dropped, and a light
/// penalty keeps the weights finite when the classes separate.
Logistic fit_logistic(const Eigen::MatrixXd& scores, std::span<const Label> labels, bool with_bias);

}  // namespace anfe
