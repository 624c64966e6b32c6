#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "anfe/classify/examples.hpp"
#include "anfe/pipeline/pipeline.hpp"

namespace anfe {

/// By embedder.
using Matrices = std::map<std::string, Matrix>;

/// These rows of one embedder, or of several side by side: "lbp+vgg16".
Vectors select_vectors(const Matrices& matrices, const std::string& embedders, Rows rows);

/// A dataset with at most one face an image, as vectors. Samples, outcomes and rows correspond.
struct EmbeddedDataset {
  Dataset dataset;
  std::vector<Outcome> outcomes;
  std::vector<EmbedderIdentity> embedders;
  Matrices matrices;  ///< a skipped image's row is zeros
  Json settings;      ///< of the dataset and the pipeline
  std::map<std::string, StageTime> times;

  const std::vector<Sample>& samples() const { return dataset.samples; }

  /// The rows of images with an accepted face.
  Rows accepted() const;

  /// The positions in `rows` that share a person or a picture, and so must share a fold.
  std::vector<Rows> units(const Rows& rows) const;

  /// A fold from 0 to `count - 1` for each of `rows`, which must have labels. No unit is divided.
  std::vector<int> draw_folds(const Rows& rows, int count, std::uint64_t seed) const;
};

/// The embedders that "lbp+vgg16" joins.
std::vector<std::string> parts_of(const std::string& embedders);

/// Those of a whole list, in lower case and each once.
std::vector<std::string> distinct_parts(const std::vector<std::string>& list);

/// Whether `names` has each of the embedders that are joined.
bool has_all_parts(const std::vector<std::string>& names, const std::string& embedders);

/// Sees the dataset and the embedders before the long work starts, and may throw.
using Preflight = std::function<void(const EmbeddedDataset& without_vectors)>;

/// Throws if the options ask for all faces of an image, which has only one label.
void require_one_face(const PipelineOptions& options);

/// Runs the pipeline over the dataset, whose `settings` are recorded. The pictures are hashed too.
EmbeddedDataset embed_dataset(Dataset dataset, const Json& settings, const PipelineOptions& options,
                              const Preflight& check = {});

/// Tells the user what was read from these folders of embeddings, and if they have no hashes of the pictures.
void note_stored(const EmbeddedDataset& embedded, const std::vector<fs::path>& folders);

/// Tells the user which of the weights are not the catalogue's.
void note_substitutes(const EmbeddedDataset& embedded);

/// The sources' last names, the chosen part and the face rule that applies. Full paths stay out of files that
/// are shared.
Json dataset_settings(const std::vector<fs::path>& sources, const DatasetOptions& parts,
                      const std::vector<Sample>& samples, const PipelineOptions& options);
void add_parts(Json& settings, const DatasetOptions& parts);

}  // namespace anfe
