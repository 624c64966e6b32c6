#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "anfe/base/json.hpp"
#include "anfe/classify/examples.hpp"
#include "anfe/classify/parameters.hpp"
#include "anfe/classify/training_report.hpp"

namespace anfe {

/// What training gives: it turns embeddings into scores. Thread-safe.
class Classifier {
 public:
  virtual ~Classifier() = default;

  /// The length of the vectors that it takes.
  virtual Eigen::Index width() const = 0;

  /// A score for each row; a positive one is female. Other rows change a score's last digits at most.
  virtual Eigen::VectorXd score(const Matrix& vectors) const = 0;

  virtual Json to_json() const = 0;

  Eigen::VectorXd score_all(const Vectors& vectors) const;
};

struct Fitted {
  std::shared_ptr<const Classifier> classifier;

  /// Each example's score from a classifier that did not see its fold, for calibration. It is 0 where the
  /// other folds lack a class, and NaN in the folds that a network learned from.
  Eigen::VectorXd held_out;

  TrainingReport report;
  double earlier_seconds = 0;  ///< spent by the interrupted runs that this one resumed
};

struct FitOptions {
  Parameters parameters;  ///< the classifier's own; docs/comparison.md lists them
  std::uint64_t seed = 0;
  int jobs = 1;          ///< does not change the result
  fs::path pretrained;   ///< the weights file of a kind that is `pretrained`
  fs::path checkpoints;  ///< a folder in which a long training can keep its state; empty: none
};

struct ClassifierKind {
  std::string_view name;
  Fitted (*fit)(const Examples& examples, const FitOptions& options);
  std::shared_ptr<const Classifier> (*from_json)(const Json& json);

  /// Throws if `fit` would refuse these parameters, so that no long run is wasted.
  void (*check)(const Parameters& parameters);
  bool pretrained = false;  ///< it starts from the weights that the catalogue has under its name
};

const std::vector<ClassifierKind>& classifier_kinds();

/// Fits once to all examples and once without each fold.
Fitted fit_with_folds(const Examples& examples, int jobs,
                      const std::function<std::shared_ptr<const Classifier>(const Examples&)>& fit);

Json floats_to_json(std::span<const float> values);

/// Throws unless it is a list of finite numbers, and not empty.
Eigen::RowVectorXf floats_from_json(const Json& json);

}  // namespace anfe
