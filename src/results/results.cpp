#include "anfe/results/results.hpp"

namespace anfe {
namespace {

UsageError no_such_row(const Results& results, const Method& method) {
  std::vector<std::string> keys(results.scores.size());
  std::ranges::transform(results.scores, keys.begin(), [](const Scores& of) { return of.method.key(); });
  return UsageError("{} has no row {}; choose from {}", results.name(), method.key(), join(keys));
}

}  // namespace

const std::vector<std::string>& Results::datasets() const {
  return comparison() ? comparison()->datasets : evaluation()->embedding.datasets;
}

const std::vector<std::string>& Results::test_datasets() const {
  return comparison() && !comparison()->test_datasets.empty() ? comparison()->test_datasets : datasets();
}

const std::vector<DetectorWeights>& Results::detector_weights() const {
  return comparison() ? comparison()->detector_weights : evaluation()->embedding.detection.weights;
}

const Scores& Results::scores_of(const Method& method) const {
  if (const Scores* found = find_method(scores, method)) return *found;
  throw no_such_row(*this, method);
}

const SummaryRow& Results::row_of(const Method& method) const {
  for (const SummaryRow& row : summary) {
    if (row.method == method && row.test_size.is_all()) return row;
  }
  throw no_such_row(*this, method);
}

std::vector<Method> Results::headline_methods() const {
  std::vector<Method> methods;
  for (const Scores& of : scores) {
    if (is_headline(of.method)) methods.push_back(of.method);
  }
  return methods;
}

std::vector<Method> Results::main_and_baselines() const {
  std::vector<Method> methods = {main};
  for (const Scores& of : scores) {
    if (of.method.rule == baseline_rule && of.method != main) methods.push_back(of.method);
  }
  return methods;
}

Rows Results::counted() const {
  Rows rows = all_rows(samples.size());
  std::erase_if(rows, [&](std::size_t row) { return left_out[row] != LeftOut::no; });
  return rows;
}

std::vector<Answer> Results::answers(const Scores& of, const Rows& rows) const {
  std::vector<Answer> list(rows.size());
  std::ranges::transform(rows, list.begin(),
                         [&](std::size_t row) { return Answer{samples[row].label, of.log_odds[row]}; });
  return list;
}

}  // namespace anfe
