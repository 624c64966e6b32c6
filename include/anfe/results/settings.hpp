#pragma once

#include <variant>

#include "anfe/model/model.hpp"

namespace anfe {

/// All that decided an evaluation.
struct EvaluationSettings {
  EmbeddingSettings embedding;
  std::string model;                     ///< its file's name, or "ready"
  std::vector<std::string> unavailable;  ///< the networks that the ready model went on without
  ModelSettings model_settings;
  std::vector<EmbedderIdentity> embedders;
  std::uint64_t seed = 0;
  std::string version;
};

/// One recipe of a comparison. Recipes have their own detectors, and so their own settings.
struct RecipeSettings {
  std::string name;
  Recipe recipe;
  EmbeddingSettings embedding;
  std::vector<EmbedderIdentity> embedders;
};

enum class FoldSource { dataset, seed, test_set };
inline constexpr Named<FoldSource> fold_source_names[] = {
    {"dataset", FoldSource::dataset}, {"seed", FoldSource::seed}, {"test set", FoldSource::test_set}};

/// All that decided a comparison.
struct ComparisonSettings {
  std::vector<std::string> datasets;
  std::string split;
  std::optional<int> fold;
  Precision precision = Precision::fp32;
  Device device = Device::cpu;
  std::vector<DetectorWeights> detector_weights;  ///< of all recipes
  std::vector<RecipeSettings> recipes;
  std::vector<std::string> test_datasets;
  std::string test_split;
  std::vector<std::string> cross;  ///< the datasets' names in a cross-dataset comparison
  std::size_t folds = 0;
  FoldSource folds_from = FoldSource::seed;
  bool shuffled_labels = false;
  bool keep_trained = false;  ///< images that an embedder's network was trained on count too
  std::uint64_t seed = 0;
  std::string version;
};

using RunSettings = std::variant<EvaluationSettings, ComparisonSettings>;

}  // namespace anfe
