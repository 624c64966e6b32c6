#pragma once

#include "anfe/pipeline/source.hpp"
#include "anfe/results/results.hpp"

namespace anfe {

inline constexpr int default_folds = 5;

struct CompareOptions {
  std::vector<std::string> recipes;  ///< shipped ones by name, or files; if empty, what `build` trains
  std::optional<int> folds;          ///< unset: the dataset's own, or else `default_folds`
  std::optional<Source> test;        ///< in place of folds: train on all, and test on these
  std::optional<int> epochs;         ///< in place of every network's own limit
  bool all_pairs = false;       ///< test every pair of methods, and not just the main one against the others
  bool shuffle_labels = false;  ///< a control: every method should then score at chance
  bool keep_trained = false;    ///< count images that an embedder's network was trained on
  std::uint64_t seed = 0;
  std::vector<std::string> names;  ///< of the datasets of `compare_across`; if empty, their own
};

/// Trains and tests every method of the recipes on the same folds. Each image gets its scores from the fold
/// that tested it. What is finished is kept in the cache, so an interrupted run resumes.
Results compare(const Source& source, const PipelineOptions& pipeline, const CompareOptions& options);

/// Trains on all of each source, and tests on each other one without the pictures and persons that they
/// share. A source's own cell is filled by folds. Each source is embedded once for each recipe.
Results compare_across(const std::vector<Source>& sources, const PipelineOptions& pipeline,
                       const CompareOptions& options);

}  // namespace anfe
