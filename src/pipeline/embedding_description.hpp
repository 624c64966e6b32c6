#pragma once

#include "anfe/dataset/vector_index.hpp"
#include "anfe/pipeline/embedding_folder.hpp"

// `description_file`, which says what an embedding folder holds.
namespace anfe {

struct EmbeddingDescription {
  Shard shard;
  std::size_t dataset_images = 0;
  std::string dataset_digest;  ///< of the images' names, labels and persons
  std::string content_digest;  ///< of the images' sizes and some of their bytes; empty in the first release
  Omissions omitted;
  EmbeddingSettings settings;
  std::vector<EmbedderIdentity> embedders;
  std::map<std::string, std::string> array_digests;  ///< SHA-256, by embedder
};

EmbeddingDescription read_description(const fs::path& folder);
std::string to_json_text(const EmbeddingDescription& description);

/// The first setting, by its name in the file, in which two descriptions differ; empty if there is none.
std::string first_difference(const EmbeddingSettings& a, const EmbeddingSettings& b);

}  // namespace anfe
