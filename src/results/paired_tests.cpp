#include "anfe/results/paired_tests.hpp"

#include <ranges>
#include <unordered_map>

namespace anfe {
namespace {

PairedTest paired_test(const Results& results, const Scores& first, const Scores& second,
                       std::span<const Rows> folds) {
  const auto compare_on = [&](const Rows& rows) {
    return mcnemar(results.answers(first, rows), results.answers(second, rows));
  };
  PairedTest test{.first = first.method, .second = second.method, .mcnemar = compare_on(rows_of_all(folds))};
  test.p.mcnemar = test.mcnemar.p;
  for (const Rows& fold : folds) {
    const McNemar counts = compare_on(fold);
    if (counts.images > 0)
      test.differences.push_back((1.0 * counts.only_first_right - counts.only_second_right) / counts.images);
  }
  test.difference = spread_of(test.differences).mean;
  if (test.differences.size() > 1) {
    const TTest plain = paired_t_test(test.differences);
    test.t = plain.t;
    test.p.t_test = plain.p;
    const double test_to_training = 1.0 / (folds.size() - 1);
    test.p.overlap = paired_t_test(test.differences, test_to_training).p;
  }
  return test;
}

void correct_by_holm(std::vector<PairedTest>& tests, double PValues::* kind) {
  std::vector<double> p_values(tests.size());
  std::ranges::transform(tests, p_values.begin(), [&](const PairedTest& test) { return test.p.*kind; });
  const std::vector<double> corrected = holm(p_values);
  for (std::size_t i = 0; i < tests.size(); ++i) tests[i].holm.*kind = corrected[i];
}

}  // namespace

std::vector<PairedTest> paired_tests(const Results& results, const std::vector<Method>& methods,
                                     std::span<const Rows> folds, bool all_pairs) {
  std::vector<PairedTest> tests;
  for (std::size_t i = 0; i < (all_pairs ? methods.size() : 1); ++i) {
    for (std::size_t j = i + 1; j < methods.size(); ++j)
      tests.push_back(
          paired_test(results, results.scores_of(methods[i]), results.scores_of(methods[j]), folds));
  }
  for (const auto kind : {&PValues::t_test, &PValues::overlap, &PValues::mcnemar})
    correct_by_holm(tests, kind);
  return tests;
}

McNemar mcnemar_between(const Results& first, const Method& first_method, const Results& second,
                        const Method& second_method) {
  std::unordered_map<std::string, Rows> unpaired;
  const auto key = [](const Results& results, std::size_t row) {
    return results.outcomes[row].digest + to_string(results.samples[row].label);
  };
  for (const std::size_t row : second.counted() | std::views::reverse)
    unpaired[key(second, row)].push_back(row);
  Rows left, right;
  for (const std::size_t row : first.counted()) {
    Rows& partners = unpaired[key(first, row)];
    if (partners.empty()) continue;
    left.push_back(row);
    right.push_back(partners.back());
    partners.pop_back();
  }
  return mcnemar(first.answers(first.scores_of(first_method), left),
                 second.answers(second.scores_of(second_method), right));
}

}  // namespace anfe
