// The nearest mean after whitening unit vectors by their pooled within-class covariance, which is shrunk
// by a given share, or by the rule of Ledoit and Wolf (2004). The difference of the two squared distances is
// linear in the face, so one direction and a bias are all that is kept.
#include <Eigen/Cholesky>
#include <algorithm>

#include "classifiers.hpp"

namespace anfe {
namespace {

class Whitened : public Classifier {
 public:
  Whitened(Eigen::RowVectorXf direction, double bias) : direction_(std::move(direction)), bias_(bias) {}

  Eigen::Index width() const override { return direction_.size(); }

  Eigen::VectorXd score(const Matrix& vectors) const override {
    const Eigen::RowVectorXd direction = direction_.cast<double>();
    Eigen::VectorXd scores(vectors.rows());
    for (Eigen::Index i = 0; i < vectors.rows(); ++i) {
      scores[i] = vectors.row(i).cast<double>().eval().normalized().eval().dot(direction) + bias_;
    }
    return scores;
  }

  Json to_json() const override { return {{"direction", floats_to_json(direction_)}, {"bias", bias_}}; }

 private:
  Eigen::RowVectorXf direction_;
  double bias_;
};

/// Ledoit and Wolf's choice of the shrinkage. `products` is n S, or the Gram matrix, which has the same trace
/// and norm.
double best_shrinkage(const Eigen::MatrixXd& products, double fourth_moments, double count, double width) {
  const double variance = products.trace() / count / width;
  const double squared_norm = products.squaredNorm() / (count * count);
  const double noise = (fourth_moments / count - squared_norm) / count;
  const double spread = squared_norm - width * variance * variance;
  return spread > 0 && noise > 0 ? noise / spread : 1.0;
}

/// The covariance is replaced by (1 - shrinkage) S + shrinkage (mean variance) I; this gives the equivalent
/// ridge, to add to the diagonal of n S.
double ridge_for(double shrinkage, const Eigen::MatrixXd& products, double count, double width) {
  const double variance = products.trace() / count / width;
  const double share = std::clamp(shrinkage, 1e-5, 1 - 1e-5);
  return std::max(count * variance * share / (1 - share), 1e-12);
}

std::optional<double> fixed_shrinkage(const Parameters& parameters) {
  parameters.check_names({"shrinkage"});
  if (!parameters.has("shrinkage")) return std::nullopt;
  return parameters.number("shrinkage", 0, 0, 1);
}

std::shared_ptr<const Classifier> whiten(const Examples& examples, std::optional<double> shrinkage) {
  const PerLabel<Eigen::RowVectorXf> means = examples.class_means(/*at_unit_length=*/true);
  const auto count = static_cast<Eigen::Index>(examples.vectors.size());
  const Eigen::Index width = examples.vectors.width();

  // With fewer vectors than dimensions, the Gram matrix is the smaller one to solve with (Woodbury's
  // identity).
  const bool by_gram = count < width;
  Matrix residuals(by_gram ? count : 0, width);
  Eigen::MatrixXd products = Eigen::MatrixXd::Zero(std::min(count, width), std::min(count, width));
  const auto add_products = [&](const auto& columns) {
    Eigen::MatrixXf lower = Eigen::MatrixXf::Zero(products.rows(), products.cols());
    lower.selfadjointView<Eigen::Lower>().rankUpdate(columns);
    products += lower.cast<double>();
  };
  double fourth_moments = 0;
  examples.vectors.for_each_block([&](const Matrix& block, std::size_t first) {
    Matrix centred = unit_rows(block);
    for (Eigen::Index i = 0; i < centred.rows(); ++i) centred.row(i) -= means[examples.labels[first + i]];
    fourth_moments += centred.rowwise().squaredNorm().cast<double>().squaredNorm();
    if (by_gram) {
      residuals.middleRows(first, centred.rows()) = centred;
    } else {
      add_products(centred.transpose());
    }
  });
  if (by_gram) add_products(residuals);
  products = Eigen::MatrixXd(products.selfadjointView<Eigen::Lower>());

  if (!shrinkage) shrinkage = best_shrinkage(products, fourth_moments, count, width);
  products.diagonal().array() += ridge_for(*shrinkage, products, count, width);
  const Eigen::LLT<Eigen::MatrixXd> solver(products);
  const Eigen::VectorXf gap = (means.female - means.male).transpose();
  Eigen::VectorXf direction;
  if (by_gram) {
    direction = gap - residuals.transpose() * solver.solve((residuals * gap).cast<double>()).cast<float>();
  } else {
    direction = solver.solve(gap.cast<double>()).cast<float>();
  }

  // The class means score +1 and -1, so that scores from different folds are on one scale.
  const float separation = direction.dot(gap);
  direction = separation > 0 && direction.allFinite() ? Eigen::VectorXf(direction * (2 / separation)) : gap;
  const double bias = -direction.cast<double>().dot((means.female + means.male).cast<double>()) / 2;
  return std::make_shared<Whitened>(direction.transpose(), bias);
}

}  // namespace

Fitted fit_whitened(const Examples& examples, const FitOptions& options) {
  const std::optional<double> shrinkage = fixed_shrinkage(options.parameters);
  return fit_with_folds(examples, options.jobs,
                        [&](const Examples& subset) { return whiten(subset, shrinkage); });
}

void check_whitened(const Parameters& parameters) { fixed_shrinkage(parameters); }

std::shared_ptr<const Classifier> whitened_from_json(const Json& json) {
  return std::make_shared<Whitened>(floats_from_json(json.at("direction")), json.at("bias").get<double>());
}

}  // namespace anfe
