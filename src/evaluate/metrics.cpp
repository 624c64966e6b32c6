#include "anfe/evaluate/metrics.hpp"

#include <algorithm>
#include <numeric>

#include "normal.hpp"
#include "wilson.hpp"

namespace anfe {
namespace {

double ratio(std::size_t part, std::size_t whole) {
  return whole == 0 ? NAN : static_cast<double>(part) / whole;
}

}  // namespace

Interval wilson_interval(std::size_t successes, std::size_t trials) {
  return wilson_limits(ratio(successes, trials), trials, z95);
}

void Confusion::add(const Answer& answer) {
  ++(!answer.classified() ? skipped : answer.right() ? right : wrong)[answer.truth];
}

double Confusion::accuracy() const { return ratio(right.female + right.male, classified()); }
double Confusion::precision() const { return ratio(right.female, right.female + wrong.male); }
double Confusion::recall(Label label) const { return ratio(right[label], right[label] + wrong[label]); }
double Confusion::f1() const { return ratio(2 * right.female, 2 * right.female + wrong.female + wrong.male); }
double Confusion::balanced_accuracy() const { return (recall(Label::female) + recall(Label::male)) / 2; }
double Confusion::accuracy_all() const { return ratio(right.female + right.male, images()); }

double Confusion::balanced_accuracy_all() const {
  return Confusion{right, {wrong.female + skipped.female, wrong.male + skipped.male}}.balanced_accuracy();
}

Interval Confusion::accuracy_interval() const {
  return wilson_interval(right.female + right.male, classified());
}

Interval Confusion::balanced_accuracy_interval() const {
  double below = 0, above = 0;
  for (const Label label : both_labels) {
    const Interval interval = wilson_interval(right[label], right[label] + wrong[label]);
    below = std::hypot(below, recall(label) - interval.low);
    above = std::hypot(above, interval.high - recall(label));
  }
  return {balanced_accuracy() - below / 2, balanced_accuracy() + above / 2};
}

Confusion count_answers(std::span<const Answer> answers) {
  Confusion confusion;
  for (const Answer& answer : answers) confusion.add(answer);
  return confusion;
}

Spread spread_of(std::span<const double> values) {
  const double count = values.size(), mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {mean, count > 1 ? std::sqrt(squares / (count - 1)) : NAN};
}

}  // namespace anfe
