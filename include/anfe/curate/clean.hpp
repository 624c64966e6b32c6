#pragma once

#include "anfe/curate/selection.hpp"
#include "anfe/pipeline/options.hpp"

namespace anfe {

struct CleanOptions {
  double max_doubt = 0.7;  ///< a label is flagged if the other one is likelier than this
  std::uint64_t seed = 0;
};

/// Sets aside known minors and copies of their pictures, images without one acceptable face, and all but
/// the best copy of each picture. The kept ones get `face_box`, `p_female`, `doubt` and `flag`. No label is
/// changed.
Selection clean_dataset(Dataset dataset, PipelineOptions pipeline, const CleanOptions& options);

}  // namespace anfe
