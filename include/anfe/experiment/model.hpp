#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "anfe/experiment/rules.hpp"
#include "anfe/experiment/training_record.hpp"

namespace anfe {

struct Model {
  fs::path source;  ///< the file that it was read from, for messages
  Json settings = Json::object();
  std::vector<EmbedderIdentity> embedders;
  Rules rules;
  std::vector<Rules> repeats;  ///< from further shuffles, for the sizes that depend on the shuffle
  TrainingRecord training;

  /// Used in this model's place with a detector that gives no landmarks.
  std::shared_ptr<const Model> box_model;

  /// The networks that the ready model went on without. Not stored.
  std::vector<std::string> unavailable;
};

Model read_model(const fs::path& path);
Model model_from_json(const Json& json);
void write_model(const fs::path& path, const Model& model);

/// How a command is told to use a model.
struct ModelOptions {
  fs::path path;                  ///< empty: the ready model; "fast": its first embedder alone
  bool allow_unverified = false;  ///< accept a file without fingerprints, such as the authors'
};

/// The part of a model that suits the detectors and embedders in `pipeline`. If that names no embedders, a
/// model with a cascade keeps the cascade's.
Model part_for(Model model, const PipelineOptions& pipeline);

/// Reads the model, and keeps its `part_for` the pipeline. The ready model may fill in what `pipeline` leaves
/// unset.
Model open_model(const ModelOptions& options, PipelineOptions& pipeline);

/// Fills what `pipeline` leaves unset with the model's detectors and alignment.
PipelineOptions with_model_defaults(PipelineOptions pipeline, const Model& model);

/// Throws unless the run's embedders are the ones that the model was made with.
void check_fingerprints(const Model& model, const std::vector<EmbedderIdentity>& run);

/// The model's best method, among those with this rule and size if they are given: at the largest size, a
/// cascade of all its embedders, or else the classifier that it was built for, and of that the ensemble or
/// else the best embedder on held-out faces.
Method best_method(const Model& model, const std::string& rule = "", std::optional<Size> size = {});

}  // namespace anfe
