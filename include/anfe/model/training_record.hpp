#pragma once

#include "anfe/pipeline/embedded_dataset.hpp"

namespace anfe {

/// What a model was trained on, so that a test can leave it out. The lists are sorted and without repeats.
struct TrainingRecord {
  PerLabel<std::size_t> faces;
  StatusCounts skipped;
  std::vector<std::string> images;      ///< digests of the files
  std::vector<PictureHash> pictures;    ///< by which copies of them are found
  std::vector<std::string> persons;     ///< digests of the names and numbers
  std::vector<std::string> numberings;  ///< of the numbered persons
  std::size_t faces_without_person = 0;
  std::size_t faces_without_hash = 0;

  /// Adds what else the model has seen, such as the training set of one of its networks. `faces` and
  /// `skipped` stay as they are.
  void merge(const TrainingRecord& other);

  void put_in_order();

  bool has_image(const Outcome& outcome) const;

  /// By a name, a number or a `person_key`.
  bool has_person(const std::string& name) const;
};

TrainingRecord record_training(const EmbeddedDataset& embedded, const Rows& rows);

/// What the embedders' own networks were trained on, as far as their weights files say.
TrainingRecord record_of_networks(const std::vector<EmbedderIdentity>& embedders,
                                  const WeightsOptions& weights);

}  // namespace anfe
