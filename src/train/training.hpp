#pragma once

#include <optional>

#include "anfe/classify/classifier.hpp"
#include "trainer.hpp"

namespace anfe {

struct Schedule {
  int epochs;
  int patience;  ///< stop after so many epochs without a lower validation loss
  int batch_size;
  double learning_rate;
  double decay;  ///< the rate is divided by 1 + decay * steps

  /// With what `parameters` change. Throws if they hold a key that is neither the schedule's nor in `others`.
  Schedule changed_by(const Parameters& parameters, std::vector<std::string> others) const;
};

/// The network's input for these examples. With a seed, they may be augmented.
using Feed = std::function<Tensor(const Rows& examples, std::optional<std::uint64_t> seed)>;

/// Makes the classifier from the trained layers.
using Finish = std::function<std::shared_ptr<const Classifier>(Layers)>;

/// Trains on all folds but the first, and keeps the epoch that does best on that. Given a folder for
/// checkpoints, an interrupted run goes on from its last epoch and ends with the same weights.
Fitted train_network(const TrainerSetup& setup, const Schedule& schedule, const Examples& examples,
                     const Feed& feed, const FitOptions& options, const Finish& finish);

/// A layer with Glorot's uniform weights and no bias yet, as in Keras.
Layer new_layer(Layer::Kind kind, std::int64_t before, std::int64_t after, std::uint64_t seed);

}  // namespace anfe
