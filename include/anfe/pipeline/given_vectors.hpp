#pragma once

#include "anfe/pipeline/embed_dataset.hpp"

// Vectors that were made elsewhere. ANFE knows nothing of their network, so they fit only each other.
namespace anfe {

/// Its fingerprint is that of no embedder of ANFE's, whatever the name.
EmbedderIdentity given_embedder(const std::string& name);
bool is_given(const EmbedderIdentity& embedder);

/// Stands for a file's digest, so that a vector that was trained on is left out of a test. It stays the same
/// if the vector is saved at another precision.
std::string digest_of_vector(const Matrix& vectors, std::size_t row);

/// Each matrix has a row of finite values for each sample. A row of zeros counts as an image without a face.
EmbeddedDataset as_embedded(std::vector<Sample> samples, Matrices matrices);

/// One for each NAME.npy of a folder that `is_vector_folder`.
std::vector<EmbedderIdentity> embedders_of_vector_folder(const fs::path& folder);

/// Every row of those folders, and the arrays that `options` ask for.
EmbeddedDataset read_vector_folders(const std::vector<fs::path>& folders,
                                    const DatasetOptions& dataset_options, const PipelineOptions& options);

}  // namespace anfe
