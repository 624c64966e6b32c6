#pragma once

#include "anfe/results/results.hpp"

namespace anfe {

/// How a comparison came by one method.
struct Trainings {
  std::string recipe;
  std::vector<Training> by_fold;
  double milliseconds_a_face = NAN;
};

/// One method on one test set, which gives one summary row. An evaluation has a single fold.
struct Measurement {
  Method method;
  std::span<const Rows> folds;  ///< the images that each tested
  SetSize test_size;
  std::optional<Trainings> trainings;
  std::string test_dataset;  ///< in a cross-dataset comparison
};

struct SummaryOptions {
  std::span<const std::vector<Scores>> repeats;  ///< the scores with further shuffles of the training set
  bool all_pairs = false;  ///< test every pair of methods, and not just the main one against the others
  int jobs = 1;
};

/// Fills in the summary, the tests and the groups, from the images and their scores. A cross-dataset
/// comparison gets only the summary, since its methods see different images.
void summarise(Results& results, const std::vector<Measurement>& measurements,
               const SummaryOptions& options = {});

Accuracy accuracy_of(const Confusion& confusion);
Metrics metrics_of(const Results& results, const Scores& scores, const Rows& rows);

/// A sentence for the main method, and for each baseline, if its balanced accuracy is surely below a half.
std::vector<std::string> notes_on_swapped_labels(const Results& results);

}  // namespace anfe
