#pragma once

#include "anfe/dataset/vector_index.hpp"
#include "anfe/pipeline/embedding_folder.hpp"

// The tables of an embedding folder: a manifest, with what became of each image.
namespace anfe {

/// The images that have no row in `index_file` and the .npy files.
inline constexpr const char* skipped_file = "skipped.csv";

/// The table of these rows of one shard's images.
std::string index_text(const EmbeddedDataset& embedded, const Rows& rows, Shard shard,
                       const fs::path& folder);

struct IndexEntry {
  Sample sample;
  Outcome outcome;
  std::size_t row;          ///< in this table, as it was written
  std::size_t dataset_row;  ///< among the images of all shards
};

void read_index(const fs::path& file, const std::function<void(IndexEntry&&)>& visit);

}  // namespace anfe
