#pragma once

#include "anfe/experiment/plan.hpp"

namespace anfe {

/// Trains on `rows`, which must hold both classes, and adds the result to `rules` under `size`. Calibration
/// and the ensembles' weights come from cross-validation within those rows, with each person in one fold.
/// `pipeline` gives the threads, pretrained weights, and the cache folder, where networks keep checkpoints.
void train_rules(const Plan& plan, const EmbeddedDataset& embedded, const Rows& rows, Size size,
                 std::uint64_t seed, const PipelineOptions& pipeline, Rules& rules);

/// The weights that the head's classifier starts from, if it is a pretrained network. Downloads them if need
/// be.
std::optional<WeightsFile> pretrained_weights(const HeadPlan& head, const WeightsOptions& weights);

}  // namespace anfe
