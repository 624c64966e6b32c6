#include "anfe/classify/mean.hpp"

#include "blas.hpp"
#include "classifiers.hpp"

namespace anfe {
namespace {

std::shared_ptr<const Classifier> average(const Examples& examples) {
  return std::make_shared<NearestMean>(examples.class_means(/*at_unit_length=*/false));
}

}  // namespace

NearestMean::NearestMean(PerLabel<Eigen::RowVectorXf> averages) : averages_(std::move(averages)) {
  if (averages_.female.size() != averages_.male.size()) throw Error("the two averages differ in length");
}

PerLabel<Eigen::VectorXd> NearestMean::distances(const Matrix& vectors) const {
  const PerLabel<Eigen::RowVectorXd> targets{unit_in_double(averages_.female),
                                             unit_in_double(averages_.male)};
  PerLabel<Eigen::VectorXd> result{Eigen::VectorXd(vectors.rows()), Eigen::VectorXd(vectors.rows())};
  for (Eigen::Index i = 0; i < vectors.rows(); ++i) {
    const Eigen::RowVectorXd face = unit_in_double(vectors.row(i));
    for (const Label label : both_labels) result[label][i] = (face - targets[label]).norm();
  }
  return result;
}

Eigen::VectorXd NearestMean::score(const Matrix& vectors) const { return score_of(distances(vectors)); }

Json NearestMean::to_json() const {
  return {{"female", floats_to_json(averages_.female)}, {"male", floats_to_json(averages_.male)}};
}

Fitted fit_mean(const Examples& examples, const FitOptions& options) {
  return fit_with_folds(examples, options.jobs, average);
}

std::shared_ptr<const Classifier> mean_from_json(const Json& json) {
  return std::make_shared<NearestMean>(
      PerLabel<Eigen::RowVectorXf>{floats_from_json(json.at("female")), floats_from_json(json.at("male"))});
}

}  // namespace anfe
