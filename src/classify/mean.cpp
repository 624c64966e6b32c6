#include "anfe/classify/mean.hpp"

#include "classifiers.hpp"

namespace anfe {
namespace {

std::shared_ptr<const Classifier> average(const Examples& examples) {
  const Eigen::RowVectorXd zero = Eigen::RowVectorXd::Zero(examples.vectors.width());
  PerLabel<Eigen::RowVectorXd> sums{zero, zero};
  examples.vectors.for_each_block([&](const Matrix& block, std::size_t first) {
    for (Eigen::Index i = 0; i < block.rows(); ++i)
      sums[examples.labels[first + i]] += block.row(i).cast<double>();
  });
  const auto counts = examples.counts();
  const auto mean = [&](Label label) -> Eigen::RowVectorXf {
    return (sums[label] / static_cast<double>(counts[label])).cast<float>();
  };
  return std::make_shared<NearestMean>(PerLabel<Eigen::RowVectorXf>{mean(Label::female), mean(Label::male)});
}

}  // namespace

NearestMean::NearestMean(PerLabel<Eigen::RowVectorXf> averages) : averages_(std::move(averages)) {
  if (averages_.female.size() != averages_.male.size()) throw Error("the two averages differ in length");
}

PerLabel<Eigen::VectorXd> NearestMean::distances(const Matrix& vectors) const {
  const auto unit = [](const auto& vector) -> Eigen::RowVectorXd {
    return vector.template cast<double>().eval().normalized();
  };
  const PerLabel<Eigen::RowVectorXd> targets{unit(averages_.female), unit(averages_.male)};
  PerLabel<Eigen::VectorXd> result{Eigen::VectorXd(vectors.rows()), Eigen::VectorXd(vectors.rows())};
  for (Eigen::Index i = 0; i < vectors.rows(); ++i) {
    const Eigen::RowVectorXd face = unit(vectors.row(i));
    for (const Label label : both_labels) result[label][i] = (face - targets[label]).norm();
  }
  return result;
}

Eigen::VectorXd NearestMean::score(const Matrix& vectors) const {
  const auto to = distances(vectors);
  return to.male - to.female;
}

Json NearestMean::to_json() const {
  return {{"female", floats_to_json(averages_.female)}, {"male", floats_to_json(averages_.male)}};
}

Fitted fit_mean(const Examples& examples, const FitOptions& options) {
  check_keys(options.parameters, {});
  return fit_with_folds(examples, options.jobs, average);
}

std::shared_ptr<const Classifier> mean_from_json(const Json& json) {
  return std::make_shared<NearestMean>(
      PerLabel<Eigen::RowVectorXf>{floats_from_json(json.at("female")), floats_from_json(json.at("male"))});
}

}  // namespace anfe
