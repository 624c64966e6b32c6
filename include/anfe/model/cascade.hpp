#pragma once

#include "anfe/model/method_set.hpp"
#include "anfe/pipeline/pipeline.hpp"

// A cascade is an ensemble that asks its other members only about faces that the first one is unsure of.
namespace anfe {

/// The methods, with the cascade as their only ensemble, and the other members' heads on demand. Methods
/// without a cascade stay as they are.
MethodSet with_members_on_demand(MethodSet methods);

/// What lets a pipeline with the embedders of `methods`, in their order, skip those that are on demand.
OnDemand on_demand_for(const MethodSet& methods);

/// The log-odds of the last of `methods` for one face. The image has their embedders' embeddings, in their
/// order.
double score_face(const MethodSet& methods, const ProcessedImage& processed, std::size_t face);

}  // namespace anfe
