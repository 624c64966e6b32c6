#pragma once

#include "anfe/experiment/rules.hpp"

namespace anfe {

struct HeadPlan {
  std::string embedder;
  std::string rule;  ///< the row's name, usually the classifier's
  std::string classifier;
  Json parameters = Json::object();
};

struct BlendPlan {
  std::string rule;
  Ballot ballot = Ballot::log_odds;  ///< log-odds get fitted weights; the other ballots count equally
  std::vector<Method> members;       ///< their sizes are ignored
  double shortcut = 1;               ///< as in `Blend`
};

/// What to train.
struct Plan {
  std::vector<HeadPlan> heads;
  std::vector<BlendPlan> blends;

  std::vector<std::string> embedders() const;

  /// Only the heads that these embedders allow, and the ensembles that keep two members or more.
  Plan for_embedders(const std::vector<std::string>& names) const;
};

/// The paper's rule, the whitened rule and `classifier` on each embedder, and ensembles of all but the first.
Plan standard_plan(const std::vector<std::string>& embedders, const std::string& classifier);

}  // namespace anfe
