#pragma once

#include "anfe/pipeline/embedded_dataset.hpp"

namespace anfe {

inline constexpr std::string_view trained_on_image = "trained_on_image",
                                  trained_on_person = "trained_on_person";

/// What a model was trained on, so that a test can leave it out. The lists are sorted.
struct TrainingRecord {
  PerLabel<std::size_t> faces;
  Json skipped = Json::object();
  std::vector<std::string> images;   ///< digests of the files
  std::vector<std::string> persons;  ///< digests of the names
  std::size_t faces_without_person = 0;

  bool has_person(const std::string& name) const;

  /// `trained_on_image` or `trained_on_person`; empty for an image that may be tested.
  std::string_view overlap(const Sample& sample, const Outcome& outcome) const;
};

TrainingRecord record_training(const EmbeddedDataset& embedded, const Rows& rows);

}  // namespace anfe
