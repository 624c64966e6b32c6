#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "anfe/base/fields.hpp"
#include "anfe/classify/examples.hpp"
#include "anfe/pipeline/outcome.hpp"
#include "anfe/pipeline/settings.hpp"

namespace anfe {

/// By embedder.
using Matrices = std::map<std::string, Matrix>;

/// These rows of one embedder, or of several side by side: "lbp+vgg16".
Vectors select_vectors(const Matrices& matrices, const std::string& joined, Rows rows);

/// The embedders that "lbp+vgg16" joins.
std::vector<std::string> embedders_in(const std::string& joined);

/// Those of a whole list, in lower case and each once.
std::vector<std::string> distinct_embedders(const std::vector<std::string>& list);

/// Whether `names` has each of the embedders that are joined.
bool has_all_embedders(const std::vector<std::string>& names, const std::string& joined);

/// A dataset with at most one face an image, as embeddings. Samples, outcomes and rows correspond.
struct EmbeddedDataset {
  Dataset dataset;
  std::vector<Outcome> outcomes;
  std::vector<EmbedderIdentity> embedders;
  Matrices matrices;  ///< a skipped image's row is zeros
  EmbeddingSettings settings;
  StageTimes times;
  std::shared_ptr<const StoredVectors> pictures;  ///< with `pictures_on_disk`, in place of `matrices`

  const std::vector<Sample>& samples() const { return dataset.samples; }

  /// As `select_vectors`, wherever they are kept.
  Vectors vectors(const std::string& joined, Rows rows) const;

  /// The rows of images with an accepted face.
  Rows accepted() const;
  Rows skipped() const;

  /// The image's path, label, person, split, fold, status and reason, and its other columns.
  Fields fields_of_image(std::size_t row) const;

  /// The positions in `rows` that share a person or a picture, and so must share a fold.
  std::vector<Rows> units(const Rows& rows) const;

  /// A fold from 0 to `count - 1` for each of `rows`, which must have labels. No unit is divided.
  std::vector<int> draw_folds(const Rows& rows, int count, std::uint64_t seed) const;

  EmbeddedDataset subset(const Rows& rows) const;

  /// Adds the rows of `more`. Throws if other embedders made them.
  void append(const EmbeddedDataset& more);
};

}  // namespace anfe
