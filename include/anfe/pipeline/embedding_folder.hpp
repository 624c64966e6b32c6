#pragma once

#include "anfe/pipeline/embed_dataset.hpp"

// The folders that `anfe-embed` writes; docs/formats.md describes them.
namespace anfe {

/// Every `count`-th image of a dataset, from the one at `index`.
struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;
};

inline constexpr std::size_t max_shards = 100'000;

/// "I/N", with I from 0.
Shard parse_shard(const std::string& text);

/// Embeds the dataset into `folder`, or a shard of it into a folder of its own below that. Unless `options`
/// name a cache, a shard keeps one in its folder: shards share no file, and a rerun resumes.
/// Returns the folder that it wrote.
fs::path write_embedding_folder(const std::vector<fs::path>& sources, const DatasetOptions& dataset_options,
                                PipelineOptions options, const fs::path& folder, std::optional<Shard> shard);

/// Whether it holds embeddings or shards of them, complete or not.
bool is_embedding_folder(const fs::path& folder);

EmbeddingSettings settings_of_embedding_folder(const fs::path& folder);

/// Joins the shards in the dataset's order. Throws if one is missing, repeated or made with other settings,
/// or if `options` ask for something other than what the folders hold.
EmbeddedDataset read_embedding_folders(const std::vector<fs::path>& folders,
                                       const DatasetOptions& dataset_options, const PipelineOptions& options);

}  // namespace anfe
