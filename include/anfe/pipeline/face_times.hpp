#pragma once

#include "anfe/pipeline/embedded_dataset.hpp"

namespace anfe {

/// What it takes to get from a file to vectors, on one thread. A run whose vectors came from the cache has
/// timed nothing, so a few of its faces go through the pipeline again; the times are then cached too.
class FaceTimes {
 public:
  FaceTimes(const EmbeddedDataset& embedded, PipelineOptions pipeline);

  /// Seconds a face, for a method with these embedders. NaN if the run was given vectors, and not images.
  double seconds(const std::vector<std::string>& embedders) const;

 private:
  std::map<std::string, double> by_stage_;
};

}  // namespace anfe
