#pragma once

#include "anfe/curate/agreement.hpp"
#include "anfe/curate/selection.hpp"

namespace anfe {

struct Reviewed {
  Selection selection;
  Agreement agreement;
  std::size_t confirmed = 0;
  std::size_t relabelled = 0;  ///< also those that had no label
  std::size_t ties = 0;
  std::size_t unmatched = 0;  ///< decisions on images that the dataset does not have
};

/// Each of `files` is one reviewer, and the decision with the most votes wins. In a tie `child` wins if it
/// is among the tied; else the image stays as it is, with a flag. A child's undecided images go aside too.
Reviewed apply_decisions(const fs::path& dataset, const DatasetOptions& dataset_options,
                         const std::vector<fs::path>& files);

}  // namespace anfe
