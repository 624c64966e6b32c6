#pragma once

#include "anfe/model/scores.hpp"
#include "anfe/pipeline/pipeline.hpp"

// A cascade is an ensemble that asks its other members only about faces that the first one is unsure of.
namespace anfe {

/// The methods, with the cascade as their only ensemble, and the other members' heads on demand. Methods
/// without a cascade stay as they are.
MethodSet with_members_on_demand(MethodSet methods);

/// What lets a pipeline with the embedders of `methods`, in their order, skip those that are on demand.
OnDemand on_demand_for(const MethodSet& methods);

/// The scores of one face. The image has their embedders' embeddings, in their
/// order.
std::vector<Scores> score_by_all(const MethodSet& methods, const ProcessedImage& processed, std::size_t face);

/// Of those, the log-odds of the last method.
double score_face(const MethodSet& methods, const ProcessedImage& processed, std::size_t face);

}  // namespace anfe
