#pragma once

#include "anfe/classify/parameters.hpp"
#include "anfe/model/method_set.hpp"

namespace anfe {

struct HeadRecipe {
  std::string embedder;
  std::string rule;
  std::string classifier;
  Parameters parameters;
};

struct EnsembleRecipe {
  std::string rule;
  Ballot ballot = Ballot::log_odds;  ///< log-odds get fitted weights; the other ballots count equally
  std::vector<Method> members;       ///< their sizes are ignored
  double shortcut = 1;               ///< as in `Ensemble`
};

/// What to train. A recipe file holds one paper's configuration; docs/comparison.md describes it.
struct Recipe {
  std::string name;  ///< its file's, without `.json`; empty if it has none
  std::vector<std::string> detectors;
  std::optional<Alignment> alignment;
  std::vector<SetSize> sizes;  ///< of the training set, beside "all"
  std::vector<HeadRecipe> heads;
  std::vector<EnsembleRecipe> ensembles;
  bool takes_any_embedder = false;  ///< a run may name embedders that the recipe does not list

  std::vector<std::string> embedders() const;

  /// Only the heads that these embedders allow, and the ensembles that keep two members or more.
  Recipe for_embedders(const std::vector<std::string>& names) const;

  /// Gives the embedder a head of each rule, and a place in each ensemble, where it has none yet.
  void add_embedder(const std::string& embedder);

  /// With the recipe's embedders, and its detectors and alignment where `pipeline` leaves them unset.
  PipelineOptions fill(PipelineOptions pipeline) const;

  /// In place of every network's own limit.
  void limit_epochs(int epochs);
};

/// The paper's rule, the whitened rule and `classifier` on each embedder, and ensembles of all but the first.
Recipe standard_recipe(const std::vector<std::string>& embedders, const std::string& classifier);

}  // namespace anfe
