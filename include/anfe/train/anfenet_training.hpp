#pragma once

#include "anfe/classify/parameters.hpp"
#include "anfe/classify/training_report.hpp"
#include "anfe/dataset/dataset.hpp"
#include "anfe/embed/anfenet.hpp"
#include "anfe/pipeline/options.hpp"

namespace anfe {

struct AnfenetOptions {
  /// The catalogue's entry whose weights it starts from: `anfenet`, a fine-tuned copy of it, or `dlib`.
  std::string start = anfenet_name;

  /// From dlib's network: how many blocks of each stage to keep.
  std::vector<int> blocks = {2, 4, 3, 2};

  /// Embedders whose vectors it learns to predict beside the label, which keeps more of a face in its own.
  std::vector<std::string> teachers;

  std::vector<fs::path> validation;  ///< if empty, a tenth of the persons is kept aside

  /// `epochs`, `batch_size`, `learning_rate`, `frozen_blocks` and `augment`, where they are not the defaults.
  Parameters parameters;
  std::uint64_t seed = 0;
};

/// Throws if `train_anfenet` would refuse these parameters.
void check_anfenet_parameters(const Parameters& parameters);

struct TrainedAnfenet {
  Anfenet network;
  TrainingReport report;
};

/// Keeps the last epoch. The faces wait in a temporary file, so that memory does not
/// grow with their pictures. Unless the cache is off, an interrupted run goes on from its last epoch.
TrainedAnfenet train_anfenet(const std::vector<fs::path>& datasets, const DatasetOptions& dataset_options,
                             PipelineOptions pipeline, const AnfenetOptions& options);

}  // namespace anfe
