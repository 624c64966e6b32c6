#include "figures.hpp"

#include <algorithm>
#include <set>

#include "anfe/evaluate/curves.hpp"
#include "anfe/report/chart.hpp"
#include "anfe/report/summary_tables.hpp"

namespace anfe {
namespace {

std::string name_of(const SummaryRow& row) { return embedder_cell(row) + " " + row.method.rule; }

/// The summary rows over all test images that have an accuracy.
std::vector<SummaryRow> rows_of(const Results& results, bool headlines_only) {
  std::vector<SummaryRow> rows;
  for (const SummaryRow& row : results.summary) {
    if (!row.test_size.is_all() || std::isnan(row.metrics.accuracy)) continue;
    if (!headlines_only || results.is_headline(row.method)) rows.push_back(row);
  }
  return rows;
}

Estimate estimate_of(const std::string& name, const Accuracy& figures) {
  const std::string label = fmt::format("{} ({}%)", name, percent(figures.classified_share, 1));
  const auto [low, high] = figures.accuracy_interval;
  return {label, 100 * figures.accuracy, {100 * low, 100 * high}};
}

void add_size_figure(const Results& results, std::vector<Figure>& figures) {
  const std::vector<SummaryRow> rows = rows_of(results, false);
  std::set<SetSize> sizes;
  for (const SummaryRow& row : rows) sizes.insert(row.method.size);
  if (sizes.size() < 2) return;

  LineChart chart{.x = {"training faces a class"}};
  for (const SetSize size : sizes) chart.x.categories.push_back(to_string(size));
  std::vector<double> values;
  for (const SummaryRow& row : rows) {
    auto series = std::ranges::find(chart.series, name_of(row), &Series::name);
    values.push_back(100 * row.metrics.accuracy);
    (series == chart.series.end() ? chart.series.emplace_back(name_of(row)) : *series)
        .points.emplace_back(std::distance(sizes.begin(), sizes.find(row.method.size)), values.back());
  }
  chart.y = Axis::fitting("accuracy (%)", values, 0, 100);
  figures.push_back({fmt::format("Accuracy against training size; {}% of the images were classified",
                                 percent(rows[0].metrics.classified_share, 1)),
                     draw(chart)});
}

void add_score_figures(const Results& results, std::vector<Figure>& figures) {
  LineChart roc{.x = {"false positive rate"}, .y = {"true positive rate"}, .markers = false};
  LineChart reliability{
      .x = {"predicted probability of female"}, .y = {"share that is female"}, .diagonal = true};
  double worst_error = 0;
  for (const SummaryRow& row : rows_of(results, true)) {
    const Scores& scores = results.scores_of(row.method);
    if (!scores.graded) continue;
    const std::vector<Answer> answers = results.answers(scores, results.counted());
    auto& curve = roc.series.emplace_back(name_of(row)).points;
    for (const RocPoint& point : roc_of(answers).points)
      curve.emplace_back(point.false_positive_rate, point.true_positive_rate);
    worst_error = std::max(worst_error, 1 - row.metrics.accuracy);
    // The middle bins hold few images, so more than two curves would hide each other.
    if (!scores.calibrated || (scores.method != results.main && scores.method.rule != baseline_rule))
      continue;
    auto& bins = reliability.series.emplace_back(name_of(row)).points;
    for (const ReliabilityBin& bin : reliability_of(answers))
      bins.emplace_back(bin.mean_probability, bin.female_share);
  }
  // Good classifiers differ only in the corner.
  const double corner = worst_error < 0.06 ? 0.2 : worst_error < 0.2 ? 0.5 : 1;
  roc.x.high = corner;
  roc.y.low = 1 - corner;
  if (!roc.series.empty())
    figures.push_back({corner < 1 ? "ROC curves, upper left corner" : "ROC curves", draw(roc)});
  if (!reliability.series.empty()) figures.push_back({"Reliability, in ten bins", draw(reliability)});
}

void add_group_figures(const Results& results, std::vector<Figure>& figures) {
  std::map<std::string, std::vector<Estimate>> columns;
  for (const GroupRow& row : results.groups) {
    if (row.method == results.main) columns[row.column].push_back(estimate_of(row.group, row.figures));
  }
  for (const auto& [column, estimates] : columns) {
    figures.push_back(
        {fmt::format("{} by {} (share classified), with 95% intervals", results.main.key(), column),
         draw_estimates("accuracy (%)", estimates)});
  }
}

}  // namespace

Figure comparison_figure(std::span<const Results> runs) {
  std::vector<Estimate> estimates;
  for (const Results& run : runs) {
    const std::string prefix = runs.size() > 1 ? run.source.stem().native() + ": " : "";
    for (const SummaryRow& row : rows_of(run, true))
      estimates.push_back(estimate_of(prefix + name_of(row), row.metrics));
  }
  return {"Comparison of methods (share classified), with 95% intervals",
          draw_estimates("accuracy (%)", estimates)};
}

std::vector<Figure> curve_figures(const Results& results) {
  std::vector<Figure> figures;
  add_size_figure(results, figures);
  add_score_figures(results, figures);
  add_group_figures(results, figures);
  return figures;
}

std::vector<Figure> confusion_figures(const Results& results) {
  std::vector<Figure> figures;
  for (const SummaryRow& row : rows_of(results, true)) {
    figures.push_back({name_of(row), draw_confusion(count_answers(results.answers(
                                         results.scores_of(row.method), results.counted())))});
  }
  return figures;
}

}  // namespace anfe
