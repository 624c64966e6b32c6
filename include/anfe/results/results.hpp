#pragma once

#include "anfe/model/embedding_map.hpp"
#include "anfe/model/overlap.hpp"
#include "anfe/model/scores.hpp"
#include "anfe/results/rows.hpp"
#include "anfe/results/settings.hpp"

namespace anfe {

/// What a results file holds. The lists by image all have one length.
struct Results {
  fs::path source;  ///< the file that it was read from, if any
  RunSettings settings;
  Omissions omitted;
  std::optional<OverlapCounts> trained_on;    ///< in an evaluation
  Method main;                                ///< the best method; it gives each image its `prediction`
  std::optional<std::size_t> training_faces;  ///< a class, on average, at the size "all"

  std::vector<SummaryRow> summary;
  std::vector<PairedTest> tests;
  std::vector<GroupRow> groups;
  std::vector<GroupRow> worst_groups;  ///< the main method's lowest in each column
  std::vector<DegradationRow> degradations;
  std::optional<Occlusion> occlusion;
  std::optional<EmbeddingMap> map;
  StageTimes times;

  std::vector<Sample> samples;
  std::vector<Outcome> outcomes;
  std::vector<LeftOut> left_out;
  std::vector<Scores> scores;  ///< by method
  Matrices embeddings;         ///< only on request

  // One of the two is null.
  const EvaluationSettings* evaluation() const { return std::get_if<EvaluationSettings>(&settings); }
  const ComparisonSettings* comparison() const { return std::get_if<ComparisonSettings>(&settings); }

  /// For messages.
  std::string name() const { return source.empty() ? "the run" : source.native(); }

  const std::vector<std::string>& datasets() const;
  const std::vector<std::string>& test_datasets() const;
  const std::vector<DetectorWeights>& detector_weights() const;
  bool is_cross_dataset() const { return comparison() && !comparison()->cross.empty(); }
  bool has_shuffled_labels() const { return comparison() && comparison()->shuffled_labels; }

  // Both throw, with the valid keys, if there is no such method. The row is that over all test images.
  const Scores& scores_of(const Method& method) const;
  const SummaryRow& row_of(const Method& method) const;

  /// Whether the method is shown beside the main one, in the tables that have no room for all sizes.
  bool is_headline(const Method& method) const { return method.size == main.size || method.size.is_all(); }

  std::vector<Method> headline_methods() const;

  /// The main method stands first.
  std::vector<Method> main_and_baselines() const;

  /// The images that are not left out.
  Rows counted() const;

  std::vector<Answer> answers(const Scores& of, const Rows& rows) const;
};

}  // namespace anfe
