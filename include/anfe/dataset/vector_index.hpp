#pragma once

#include <filesystem>
#include <vector>

#include "anfe/dataset/dataset.hpp"

// A folder of vectors: NAME.npy, and a table with a row for each vector.
namespace anfe {

inline constexpr const char* index_file = "index.csv";

/// What `anfe-embed` writes beside them. It comes last, and so marks the folder complete.
inline constexpr const char* description_file = "embedding.json";

/// What `anfe-embed` adds to the index: what became of each image.
inline const std::vector<std::string> outcome_columns = {
    "row",   "dataset_row", "digest", "status",   "reason",     "detector",  "x",           "y",
    "width", "height",      "score",  "rotation", "square_box", "landmarks", "picture_hash"};

/// Whether it holds vectors that were made elsewhere, and so has no description.
bool is_vector_folder(const std::filesystem::path& folder);

/// Its .npy files, sorted by name.
std::vector<std::filesystem::path> arrays_in(const std::filesystem::path& folder);

/// Every row, in order. The index is a manifest that needs no paths. Throws if it has no labels, unless
/// `options` accept that. A note says how it was read.
std::vector<Sample> read_vector_index(const std::filesystem::path& folder, const DatasetOptions& options);

}  // namespace anfe
