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
  FoldSource source = FoldSource::seed;
  std::size_t first_tested = 0;   ///< the rows before it only train
  std::vector<LeftOut> left_out;  ///< for each row from there on
};

/// The dataset's own folds, or else drawn ones. No fold trains on a person or a picture that it tests.
/// Sets each sample's `fold`.
Folds cross_validation_folds(EmbeddedDataset& embedded, const CompareOptions& options);

/// One fold, for the rows of `training` followed by those of `test`. It does not test the training set's
/// pictures and persons.
Folds test_set_fold(const EmbeddedDataset& training, const EmbeddedDataset& test,
                    const OverlapOptions& options);

}  // namespace anfe
