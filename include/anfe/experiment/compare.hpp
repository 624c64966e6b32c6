#pragma once

#include "anfe/experiment/results.hpp"

namespace anfe {

inline constexpr int default_folds = 5;

struct CompareOptions {
  std::vector<std::string> recipes;
  std::optional<int> folds;    ///< unset: the dataset's own, or else `default_folds`
  std::vector<fs::path> test;  ///< in place of folds: train on all, and test on these
  DatasetOptions test_parts;
  std::optional<int> epochs;    ///< in place of every network's own limit
  bool all_pairs = false;       ///< test every pair of methods, and not just the main one against the others
  bool shuffle_labels = false;  ///< a control: every method should then score at chance
  std::uint64_t seed = 0;
};

/// Trains and tests every method of the recipes on the same folds. Each image gets its scores from the fold
/// that tested it. What is finished is kept in the cache, so an interrupted run resumes.
Results compare_recipes(const std::vector<fs::path>& datasets, const DatasetOptions& parts,
                        const PipelineOptions& pipeline, CompareOptions options);

}  // namespace anfe
