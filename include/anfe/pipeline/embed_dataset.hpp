#pragma once

#include <functional>

#include "anfe/pipeline/embedded_dataset.hpp"

namespace anfe {

/// Sees the dataset and the embedders before the long work starts, and may throw.
using Preflight = std::function<void(const EmbeddedDataset& without_embeddings)>;

/// Throws if the options ask for all faces of an image, which has only one label.
void require_one_face(const PipelineOptions& options);

/// Of `EmbeddingSettings`, those that the pipeline does not know.
struct DatasetSettings {
  std::vector<std::string> names;
  std::vector<FaceSelection> faces;
  DatasetOptions options;
  bool gives_some_faces = false;
  bool gives_all_faces = false;
};

DatasetSettings dataset_settings(const std::vector<fs::path>& paths, const DatasetOptions& dataset_options,
                                 const std::vector<Sample>& samples, const PipelineOptions& pipeline);

/// Records the split and the fold, if any is chosen.
void record_split_and_fold(const DatasetOptions& options, EmbeddingSettings& settings);

/// Runs the pipeline over the dataset, and hashes its pictures. `pixels` is as in `Pipeline::run`.
EmbeddedDataset embed_dataset(Dataset dataset, const DatasetSettings& settings,
                              const PipelineOptions& options, const Preflight& check = {},
                              std::span<const cv::Mat> pixels = {});

/// Of the embedders that stored embeddings have, those that `options` ask for. `source` is for messages.
std::vector<EmbedderIdentity> chosen_embedders(const std::vector<EmbedderIdentity>& stored,
                                               const PipelineOptions& options, const std::string& source);

/// Tells the user which of the weights are not the catalogue's.
void note_substitutes(const EmbeddedDataset& embedded);

}  // namespace anfe
