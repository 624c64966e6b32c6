#pragma once

#include <map>

#include "anfe/pipeline/embedded_dataset.hpp"

namespace anfe {

/// With fewer labelled faces a class, a prediction says too little about a label.
inline constexpr std::size_t min_faces_for_doubt = 10;

bool can_predict(PerLabel<std::size_t> labelled);

/// `p_female` for each of `rows`, by row, from the whitened rule on every embedder, weighted by a logistic
/// regression. A labelled face is scored by rules that saw neither it nor its person. Empty if too few
/// have labels.
std::map<std::size_t, double> predict_out_of_fold(const EmbeddedDataset& embedded, const Rows& rows,
                                                  std::uint64_t seed, int jobs);

}  // namespace anfe
