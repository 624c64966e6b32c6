#pragma once

#include "anfe/model/method_set.hpp"

namespace anfe {

/// A method's answers to a list of images.
struct Scores {
  Method method;
  std::vector<float> log_odds;  ///< for female; `not_classified` for a skipped image
  bool calibrated = true;
  bool graded = true;  ///< false where only labels are known
  bool substitute = false;
  PerLabel<std::vector<float>> distances;  ///< to the averages, for the paper's rule
};

/// Scores `rows` by each head that is not on demand, and then each ensemble. There is an entry for every row
/// of the matrices.
std::vector<Scores> score_methods(const MethodSet& methods, const Matrices& matrices, const Rows& rows,
                                  int jobs);

}  // namespace anfe
