#include "anfe/classify/logistic.hpp"

#include <Eigen/Cholesky>
#include <algorithm>

namespace anfe {
namespace {

/// On inputs of unit size, this is a prior of about 1.4 for each weight's deviation.
constexpr double penalty = 0.5;

/// Newton's method. The loss is convex.
Eigen::VectorXd solve(const Eigen::MatrixXd& inputs, const Eigen::ArrayXd& targets,
                      const Eigen::ArrayXd& importance) {
  Eigen::VectorXd weights = Eigen::VectorXd::Zero(inputs.cols());
  for (int step = 0; step < 50; ++step) {
    const Eigen::ArrayXd p = (inputs * weights).array().logistic();
    const Eigen::VectorXd gradient =
        inputs.transpose() * (importance * (p - targets)).matrix() + penalty * weights;
    Eigen::MatrixXd curvature =
        inputs.transpose() * (importance * p * (1 - p)).matrix().asDiagonal() * inputs;
    curvature.diagonal().array() += penalty;
    const Eigen::VectorXd change = curvature.llt().solve(gradient);
    weights -= change;
    if (change.norm() < 1e-9) break;
  }
  return weights;
}

}  // namespace

Logistic fit_logistic(const Eigen::MatrixXd& scores, std::span<const Label> labels, bool with_bias) {
  const Eigen::Index count = scores.rows(), members = scores.cols();
  Eigen::ArrayXd targets(count);
  std::ranges::transform(labels, targets.begin(),
                         [](Label label) { return label == Label::female ? 1.0 : 0.0; });
  const double female_share = targets.mean();
  const Eigen::ArrayXd importance = targets / (2 * female_share) + (1 - targets) / (2 * (1 - female_share));

  const Eigen::ArrayXd sizes = (scores.colwise().squaredNorm() / count).cwiseSqrt().cwiseMax(1e-12);
  Eigen::MatrixXd inputs(count, members + 1);
  inputs << scores * sizes.inverse().matrix().asDiagonal(),
      Eigen::VectorXd::Constant(count, with_bias ? 1 : 0);

  for (;;) {
    const Eigen::VectorXd weights = solve(inputs, targets, importance);
    Eigen::Index worst = 0;
    if (weights.head(members).minCoeff(&worst) >= 0)
      return {weights.head(members).array() / sizes, weights[members]};
    inputs.col(worst).setZero();
  }
}

}  // namespace anfe
