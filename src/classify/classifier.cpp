#include "anfe/base/parallel.hpp"
#include "classifiers.hpp"

namespace anfe {
namespace {

void check_none(const Parameters& parameters) {
  if (!parameters.empty()) throw Error("this classifier has no parameters");
}

}  // namespace

const std::vector<ClassifierKind>& classifier_kinds() {
  static const std::vector<ClassifierKind> kinds = {
      {"mean", fit_mean, mean_from_json, check_none},
      {"whitened", fit_whitened, whitened_from_json, check_whitened},
      {"svm", fit_svm, svm_from_json, check_svm},
  };
  return kinds;
}

Eigen::VectorXd Classifier::score_all(const Vectors& vectors) const {
  Eigen::VectorXd scores(vectors.size());
  vectors.for_each_block(
      [&](const Matrix& block, std::size_t first) { scores.segment(first, block.rows()) = score(block); });
  return scores;
}

Fitted fit_with_folds(const Examples& examples, int jobs,
                      const std::function<std::shared_ptr<const Classifier>(const Examples&)>& fit) {
  Fitted fitted{.held_out = Eigen::VectorXd::Zero(examples.labels.size())};
  parallel_for(examples.fold_count() + 1, jobs, [&](std::size_t task) {
    if (task == 0) {
      fitted.classifier = fit(examples);
      return;
    }
    const int fold = static_cast<int>(task) - 1;
    const Examples rest = examples.subset(examples.outside_fold(fold));
    if (!rest.has_both_labels()) return;
    const Rows held = examples.in_fold(fold);
    fitted.held_out(held) = fit(rest)->score_all(examples.subset(held).vectors);
  });
  return fitted;
}

Json floats_to_json(std::span<const float> values) {
  Json list = Json::array();
  for (const float value : values) list.push_back(shortest(value));
  return list;
}

Eigen::RowVectorXf floats_from_json(const Json& json) {
  const auto values = json.get<std::vector<float>>();
  Eigen::RowVectorXf vector = Eigen::RowVectorXf::Map(values.data(), std::ssize(values));
  if (values.empty() || !vector.allFinite())
    throw Error("a vector is empty, or holds a number that is too large");
  return vector;
}

}  // namespace anfe
