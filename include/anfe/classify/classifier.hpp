#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "anfe/base/json.hpp"
#include "anfe/classify/examples.hpp"

namespace anfe {

/// A trained rule from vectors to scores. Thread-safe.
class Classifier {
 public:
  virtual ~Classifier() = default;

  /// The length of the vectors that it takes.
  virtual Eigen::Index width() const = 0;

  /// A score for each row; a positive one is female. A row's score does not depend on the other rows.
  virtual Eigen::VectorXd score(const Matrix& vectors) const = 0;

  virtual Json to_json() const = 0;

  Eigen::VectorXd score_all(const Vectors& vectors) const;
};

struct Fitted {
  std::shared_ptr<const Classifier> classifier;

  /// Each example's score from a classifier that did not see its fold, for calibration. It is 0 where the
  /// other folds lack a class.
  Eigen::VectorXd held_out;
};

struct FitOptions {
  Json parameters = Json::object();  ///< the classifier's own; docs/comparison.md lists them
  std::uint64_t seed = 0;
  int jobs = 1;  ///< does not change the result
};

struct ClassifierKind {
  std::string_view name;
  Fitted (*fit)(const Examples& examples, const FitOptions& options);
  std::shared_ptr<const Classifier> (*from_json)(const Json& json);
};

const std::vector<ClassifierKind>& classifier_kinds();

/// Fits once to all examples and once without each fold.
Fitted fit_with_folds(const Examples& examples, int jobs,
                      const std::function<std::shared_ptr<const Classifier>(const Examples&)>& fit);

Json floats_to_json(std::span<const float> values);

/// Throws unless it is a list of finite numbers, and not empty.
Eigen::RowVectorXf floats_from_json(const Json& json);

}  // namespace anfe
