#pragma once

#include "anfe/model/training_record.hpp"

namespace anfe {

/// Why a test image counts in no figure.
enum class LeftOut { no, trained_on_image, trained_on_person };
inline constexpr Named<LeftOut> left_out_names[] = {{"trained_on_image", LeftOut::trained_on_image},
                                                    {"trained_on_person", LeftOut::trained_on_person}};

/// How much of a test set a model has seen, and how much of that can be known.
struct OverlapCounts {
  bool left_out = true;  ///< false if these images were counted all the same
  std::size_t images = 0;
  std::size_t further_images_of_persons = 0;
  std::size_t persons = 0;
  bool images_known = true;
  bool copies_known = true;
  bool persons_known = true;

  bool any() const { return images + further_images_of_persons > 0; }
};

/// What a test set shares with a training set.
struct Overlap {
  std::vector<LeftOut> left_out;  ///< for each test image
  OverlapCounts counts;
};

struct OverlapOptions {
  std::string test_set;  ///< its name, for messages
  std::optional<PersonNumbers> person_numbers;
  bool keep_trained = false;  ///< only count, and leave nothing out
};

/// Whether each sample's person is one of the record's. Throws if both sides have the same numbers in
/// different numberings, and `options` do not say what that means.
std::vector<bool> find_trained_persons(const TrainingRecord& record, std::span<const Sample> samples,
                                       const OverlapOptions& options);

/// Finds the test images that are in the record, as a file, a copy or a person.
Overlap find_overlap(const TrainingRecord& record, std::span<const Sample> samples,
                     std::span<const Outcome> outcomes, const OverlapOptions& options);

}  // namespace anfe
