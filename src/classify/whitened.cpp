// The nearest mean after whitening unit vectors by their pooled within-class covariance, which is shrunk
// by a given share, or by the rule of Ledoit and Wolf (2004). The difference of the two squared distances is
// linear in the face, so one direction and a bias are all that is kept.
#include <Eigen/Cholesky>
#include <algorithm>
#include <set>

#include "anfe/base/parallel.hpp"
#include "blas.hpp"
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
    for (Eigen::Index i = 0; i < vectors.rows(); ++i)
      scores[i] = unit_in_double(vectors.row(i)).dot(direction) + bias_;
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

using Means = PerLabel<Eigen::RowVectorXf>;

/// Visits the vectors at length 1, less their class's mean, as `Vectors::for_each_block` does.
void for_each_residual_block(const Examples& examples, const Means& means,
                             const std::function<void(const Matrix&, std::size_t)>& visit) {
  examples.vectors.for_each_block([&](const Matrix& block, std::size_t first) {
    Matrix residuals = unit_rows(block);
    for (Eigen::Index i = 0; i < residuals.rows(); ++i) residuals.row(i) -= means[examples.labels[first + i]];
    visit(residuals, first);
  });
}

/// The within-class scatter n S of some examples, which is nearly all the work. Each fold's is computed once.
struct Scatter {
  PerLabel<std::size_t> counts;
  Means means;
  Eigen::MatrixXd lower;  ///< the lower triangle
};

Scatter scatter_of(const Examples& examples) {
  const Eigen::Index width = examples.vectors.width();
  Scatter scatter{examples.counts(), examples.class_means(/*at_unit_length=*/true),
                  Eigen::MatrixXd::Zero(width, width)};
  for_each_residual_block(examples, scatter.means, [&](const Matrix& residuals, std::size_t /*first*/) {
    add_multiple(std::span(scatter.lower.data(), scatter.lower.size()), 1, column_products(residuals).data());
  });
  return scatter;
}

/// Of the folds that `examples` hold, each whole: their own scatters, and that of their means. Nothing is
/// subtracted, so no digits cancel.
Scatter pooled_scatter(const Examples& examples, const std::vector<Scatter>& by_fold) {
  const Eigen::Index width = examples.vectors.width();
  const std::set<int> folds(examples.folds.begin(), examples.folds.end());
  Scatter pooled{.counts = examples.counts(), .lower = Eigen::MatrixXd::Zero(width, width)};
  for (const int fold : folds) pooled.lower += by_fold[fold].lower;

  for (const Label label : both_labels) {
    std::vector<const Scatter*> with_label;
    for (const int fold : folds) {
      if (by_fold[fold].counts[label] > 0) with_label.push_back(&by_fold[fold]);
    }
    Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(width);
    for (const Scatter* part : with_label) add_multiple(sum, part->counts[label], part->means[label].data());
    pooled.means[label] = (sum / pooled.counts[label]).cast<float>();
    for (const Scatter* part : with_label) {
      const Eigen::VectorXd shift = (part->means[label] - pooled.means[label]).cast<double>();
      pooled.lower.selfadjointView<Eigen::Lower>().rankUpdate(shift, part->counts[label]);
    }
  }
  return pooled;
}

/// With fewer vectors than dimensions, the Gram matrix is the smaller one to solve with (Woodbury's
/// identity).
bool is_solved_by_gram(const Vectors& vectors) { return std::ssize(vectors) < vectors.width(); }

std::shared_ptr<const Classifier> whiten(const Examples& examples, std::optional<double> shrinkage,
                                         const std::vector<Scatter>& by_fold) {
  const Eigen::Index count = std::ssize(examples.vectors), width = examples.vectors.width();
  const bool by_gram = is_solved_by_gram(examples.vectors);
  const Scatter scatter = by_gram ? Scatter() : pooled_scatter(examples, by_fold);
  const Means means = by_gram ? examples.class_means(/*at_unit_length=*/true) : scatter.means;

  Matrix residuals(by_gram ? count : 0, width);
  double fourth_moments = 0;
  for_each_residual_block(examples, means, [&](const Matrix& block, std::size_t first) {
    fourth_moments += block.rowwise().squaredNorm().cast<double>().squaredNorm();
    if (by_gram) residuals.middleRows(first, block.rows()) = block;
  });
  Eigen::MatrixXd products = by_gram ? Eigen::MatrixXd(gram_matrix(residuals, 1).cast<double>())
                                     : Eigen::MatrixXd(scatter.lower.selfadjointView<Eigen::Lower>());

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
  std::vector<Scatter> by_fold(is_solved_by_gram(examples.vectors) ? 0 : examples.fold_count());
  parallel_for(by_fold.size(), options.jobs, [&](std::size_t fold) {
    by_fold[fold] = scatter_of(examples.subset(examples.in_fold(fold)));
  });
  return fit_with_folds(examples, options.jobs,
                        [&](const Examples& subset) { return whiten(subset, shrinkage, by_fold); });
}

void check_whitened(const Parameters& parameters) { fixed_shrinkage(parameters); }

std::shared_ptr<const Classifier> whitened_from_json(const Json& json) {
  return std::make_shared<Whitened>(floats_from_json(json.at("direction")), json.at("bias").get<double>());
}

}  // namespace anfe
