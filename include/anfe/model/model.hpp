#pragma once

#include "anfe/model/recipe.hpp"
#include "anfe/model/training_record.hpp"

namespace anfe {

/// What `anfe-train` was told and saw.
struct NetworkTraining {
  Parameters parameters;
  TrainingReport report;
};

/// All that decided a model.
struct ModelSettings {
  EmbeddingSettings embedding;
  std::vector<SetSize> sizes;
  std::uint64_t seed = 0;
  int repeats = 1;
  std::string version;     ///< ANFE's; empty if the file has no settings, as the authors' have not
  std::string classifier;  ///< the default rule, if no recipe was given
  std::optional<Recipe> recipe;
  std::optional<NetworkTraining> network;
};

/// What a model file holds.
struct Model {
  std::string name = "the model";  ///< the file that it was read from, for messages
  ModelSettings settings;
  std::vector<EmbedderIdentity> embedders;
  MethodSet methods;
  std::vector<MethodSet> repeats;  ///< from further shuffles, for the sizes that depend on the shuffle
  TrainingRecord training;

  /// Used in this model's place with a detector that gives no landmarks.
  std::shared_ptr<const Model> box_model;

  /// Its held-out accuracies and calibration rest on faces that an embedder's network was trained on. Not
  /// stored.
  bool is_optimistic = false;
};

/// The model's best method, among those with this rule and size if they are given: at the largest size, a
/// cascade of all its embedders, or else the classifier that it was built for, and of that the ensemble or
/// else the best embedder on held-out faces.
Method best_method(const Model& model, const std::string& rule = "", std::optional<SetSize> size = {});

}  // namespace anfe
