#pragma once

#include "anfe/pipeline/embedded_dataset.hpp"

namespace anfe {

/// What a model was trained on, so that a test can leave it out. The lists are sorted and without repeats.
struct TrainingRecord {
  PerLabel<std::size_t> faces;
  Json skipped = Json::object();
  std::vector<std::string> images;      ///< digests of the files
  std::vector<PictureHash> pictures;    ///< by which copies of them are found
  std::vector<std::string> persons;     ///< digests of the names and numbers
  std::vector<std::string> numberings;  ///< of the numbered persons
  std::size_t faces_without_person = 0;
  std::size_t faces_without_hash = 0;

  /// Adds what else the model has seen, such as the training set of one of its networks. `faces` and
  /// `skipped` stay as they are.
  void merge(const TrainingRecord& other);
};

TrainingRecord record_training(const EmbeddedDataset& embedded, const Rows& rows);

Json to_json(const TrainingRecord& record);
TrainingRecord training_record_from_json(const Json& json);

inline constexpr std::string_view trained_on_image = "trained_on_image",
                                  trained_on_person = "trained_on_person";

/// What a test set shares with a training set.
struct Overlap {
  /// For each test image, `trained_on_image`, `trained_on_person`, or nothing if it counts.
  std::vector<std::string_view> left_out;
  Json counts;  ///< `trained_on` in a results file
};

struct OverlapOptions {
  std::string test_set;  ///< its name, for messages
  std::optional<PersonNumbers> person_numbers;
  bool keep_trained = false;  ///< only count, and leave nothing out
};

/// Finds the test images that are in the record, as a file, a copy or a person. Throws if both sides have the
/// same numbers in different numberings, and `options` do not say what that means.
Overlap find_overlap(const TrainingRecord& record, std::span<const Sample> samples,
                     std::span<const Outcome> outcomes, const OverlapOptions& options);

/// Throws where `find_overlap` would, before the images are read.
void check_person_numbers(const TrainingRecord& record, std::span<const Sample> samples,
                          const OverlapOptions& options);

}  // namespace anfe
