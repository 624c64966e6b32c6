#pragma once

#include <cmath>
#include <limits>
#include <span>

#include "anfe/dataset/label.hpp"

namespace anfe {

/// The score of an image that was skipped. A rate that has no cases is NaN too.
inline constexpr float not_classified = std::numeric_limits<float>::quiet_NaN();

inline double probability_of(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

/// A test image's true label and its log-odds for female.
struct Answer {
  Label truth;
  float score;

  bool classified() const { return !std::isnan(score); }
  bool right() const { return classified() && label_of_score(score) == truth; }
};

/// 95%.
struct Interval {
  double low;
  double high;
};

/// Wilson's score interval, which unlike the usual one holds near 100%.
Interval wilson_interval(std::size_t successes, std::size_t trials);

/// Counts by true class, and the rates that follow from them. Female is the positive class.
struct Confusion {
  PerLabel<std::size_t> right;  ///< true positives, true negatives
  PerLabel<std::size_t> wrong;  ///< false negatives, false positives
  PerLabel<std::size_t> skipped;

  void add(const Answer& answer);

  std::size_t classified() const { return right.female + right.male + wrong.female + wrong.male; }
  std::size_t images() const { return classified() + skipped.female + skipped.male; }

  double accuracy() const;
  double precision() const;
  double recall(Label label) const;
  double f1() const;
  double balanced_accuracy() const;

  /// These count a skipped image as an error.
  double accuracy_all() const;
  double balanced_accuracy_all() const;

  Interval accuracy_interval() const;

  /// The two recalls' Wilson intervals, combined as Newcombe does for two proportions.
  Interval balanced_accuracy_interval() const;
};

Confusion count_answers(std::span<const Answer> answers);

struct Spread {
  double mean;
  double deviation;  ///< with n - 1
};

Spread spread_of(std::span<const double> values);

}  // namespace anfe
