#pragma once

#include "anfe/evaluate/metrics.hpp"
#include "anfe/experiment/rules.hpp"
#include "anfe/experiment/training_record.hpp"

namespace anfe {

/// The results file; docs/formats.md describes it. The lists by image all have one length.
struct Results {
  fs::path source;  ///< the file that it was read from, or goes to
  Json head;        ///< all but `images`: settings, summary, groups and tests
  std::vector<Sample> samples;
  std::vector<Outcome> outcomes;
  std::vector<std::string_view> left_out;  ///< why an image counts in no figure; empty if it counts
  std::vector<Scores> scores;
  Method main;          ///< gives each image its `prediction`
  Matrices embeddings;  ///< only on request

  /// Throws, with the valid keys, if there are none for the method.
  const Scores& scores_of(const Method& method) const;

  /// The images that are not left out.
  Rows counted() const;

  std::vector<Answer> answers(const Scores& of, const Rows& rows) const;
};

/// The method of a row of `summary` or `groups`.
Method method_of(const Json& row);

/// Record by record, so that the file is never whole in memory.
void write_results(const fs::path& path, const Results& results, int jobs);

Results read_results(const fs::path& path);

}  // namespace anfe
