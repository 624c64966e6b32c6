#pragma once

#include "anfe/model/model_choice.hpp"

namespace anfe {

class WeightsStore;

struct OpenedModel {
  Model model;                           ///< only the methods that suit the run
  std::vector<std::string> unavailable;  ///< the networks that the ready model goes on without
};

/// Gives `pipeline` the catalogue entries that the model carries. The ready model may fill in what it leaves
/// unset.
OpenedModel open_model(const ModelChoice& choice, PipelineOptions& pipeline);

/// The descriptions of those of its embedders that ANFE's catalogue lacks.
std::vector<CarriedEntry> carried_entries(const Model& model);

/// The networks whose weights the model needs with its own settings.
std::vector<std::string> networks_of(const Model& model, const WeightsStore& store);

/// Keeps the methods that suit the detectors and embedders in `pipeline`. If that names no embedders, a model
/// with a cascade keeps the cascade's.
Model narrowed_to(Model model, const PipelineOptions& pipeline);

/// Fills what `pipeline` leaves unset with the model's detectors and alignment.
PipelineOptions with_model_defaults(PipelineOptions pipeline, const Model& model);

/// Throws unless the run's embedders are the ones that the model was made with.
void check_fingerprints(const Model& model, const std::vector<EmbedderIdentity>& run);

}  // namespace anfe
