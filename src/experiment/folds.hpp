#pragma once

#include "anfe/experiment/compare.hpp"

namespace anfe {

struct Fold {
  Rows training;
  Rows test;
};

/// Who trains and who tests. It does not depend on any detector, so all recipes share it.
struct Folds {
  std::vector<Fold> folds;
  std::string origin;                      ///< "dataset", "seed" or "test set"
  std::vector<std::string_view> left_out;  ///< by row, as in `Results`
};

/// The dataset's own folds, or else drawn ones. No fold trains on a person or a picture that it tests.
/// Sets each sample's `fold`.
Folds cross_validation_folds(EmbeddedDataset& embedded, const CompareOptions& options);

/// One fold that tests the rows from `first_test` on, but for the pictures and persons of the training set.
Folds test_set_fold(const EmbeddedDataset& embedded, std::size_t first_test, const CompareOptions& options);

/// Adds the rows of `more`. Throws if other embedders made them.
void append_rows(EmbeddedDataset& embedded, const EmbeddedDataset& more);

void shuffle_labels(std::vector<Sample>& samples, std::uint64_t seed);

}  // namespace anfe
