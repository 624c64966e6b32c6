#pragma once

#include <optional>
#include <string>
#include <vector>

namespace anfe {

/// The mean cross-entropy and the accuracy after one pass over the training set.
struct Epoch {
  std::size_t number = 0;  ///< from 1
  double training_loss = 0;
  double training_accuracy = 0;
  double validation_loss = 0;
  double validation_accuracy = 0;
};

struct LearningCurve {
  std::string device;
  std::optional<std::size_t> best_epoch;  ///< the one that was kept; unset if that is the last
  std::vector<Epoch> epochs;
};

/// What an SVM's grid search chose.
struct SvmChoice {
  double c = 0;
  double gamma = 0;
  std::size_t support_vectors = 0;
};

/// The pretrained weights that a network started from.
struct StartingWeights {
  std::string sha256;
  bool substitute = false;
};

/// What a training chose and saw.
struct TrainingReport {
  std::optional<SvmChoice> svm;
  std::optional<LearningCurve> curve;  ///< of a network
  std::optional<StartingWeights> start;

  bool empty() const { return !svm && !curve && !start; }
  bool started_from_substitute() const { return start && start->substitute; }
};

}  // namespace anfe
