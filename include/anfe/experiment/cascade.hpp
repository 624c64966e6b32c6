#pragma once

#include "anfe/experiment/rules.hpp"

// A cascade is an ensemble that asks its other members only about faces that the first one is unsure of.
namespace anfe {

/// The rules with the cascade as their only ensemble, and the other members' heads on demand. Rules without a
/// cascade stay as they are.
Rules with_members_on_demand(Rules rules);

/// What lets a pipeline with the embedders of `rules`, in their order, skip those that are on demand.
OnDemand on_demand_for(const Rules& rules);

/// The log-odds of the last of `rules` for one face. The image has their embedders' vectors, in their order.
double score_face(const Rules& rules, const ProcessedImage& processed, std::size_t face);

}  // namespace anfe
