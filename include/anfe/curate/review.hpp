#pragma once

#include <functional>

#include "anfe/base/file.hpp"
#include "anfe/base/parallel.hpp"
#include "anfe/dataset/dataset.hpp"

namespace anfe {

struct ReviewOptions {
  std::size_t limit = SIZE_MAX;  ///< only this many of the most doubtful
  int side = 160;                ///< a picture's longer side at most, in pixels
  int jobs = available_cores();
};

/// One image as a reviewer gets it.
struct ReviewCard {
  const Sample* sample = nullptr;
  std::string name;     ///< the `path` cell of a decision on it
  std::string digest;   ///< the `digest` cell; empty if the file cannot be read
  std::string picture;  ///< a JPEG of the head if `face_box` says where it is, else of all; empty if none
};

/// Flagged images, then unlabelled ones, then the rest, and last those that were reviewed before. Within
/// each, the highest `doubt` comes first.
std::vector<Sample> most_doubtful_first(std::vector<Sample> samples, std::size_t limit);

/// Makes the cards on all cores, and hands them over one at a time in order. `samples` come from `dataset`.
void for_each_card(const fs::path& dataset, const std::vector<Sample>& samples, const ReviewOptions& options,
                   const std::function<void(const ReviewCard&)>& use);

}  // namespace anfe
