// Accuracies with their intervals, and confusion matrices.
#include <set>

#include "anfe/report/summary_tables.hpp"
#include "figures.hpp"

namespace anfe {
namespace {

Estimate estimate_of(const std::string& name, const Accuracy& figures, const Style& style) {
  return {fmt::format("{} ({}%)", name, percent(figures.classified_share, 1)), 100 * figures.accuracy,
          in_percent(figures.accuracy_interval), style};
}

/// A sweep may have a folder for each run, with a results.json in each.
bool have_distinct_stems(std::span<const Results> runs) {
  std::set<fs::path> stems;
  for (const Results& run : runs) stems.insert(run.source.stem());
  return stems.size() == runs.size();
}

constexpr const char* what_is_drawn =
    "Lines are 95% Wilson intervals, and brackets give the share of the images that were classified.";

}  // namespace

MethodStyles::MethodStyles(std::span<const Results> runs) {
  for (const Results& run : runs) add(run.main);
  for (const Results& run : runs) {
    for (const Scores& scores : run.scores) add(scores.method);
  }
}

void MethodStyles::add(const Method& method) {
  const std::pair name(method.embedder, method.rule);
  if (std::ranges::count(known_, name) == 0) known_.push_back(name);
}

Style MethodStyles::of(const Method& method) const {
  return style_at(std::ranges::find(known_, std::pair(method.embedder, method.rule)) - known_.begin());
}

Figure comparison_figure(std::span<const Results> runs, const MethodStyles& styles) {
  std::vector<Estimate> estimates;
  const bool by_stem = have_distinct_stems(runs);
  for (const Results& run : runs) {
    const std::string name = by_stem ? run.source.stem().native() : run.name();
    const std::string prefix = runs.size() > 1 ? name + ": " : "";
    for (const SummaryRow& row : run.summary) {
      if (!row.test_size.is_all() || !run.is_headline(row.method) || std::isnan(row.metrics.accuracy))
        continue;
      const std::string datasets =
          row.test_dataset.empty() ? ""
                                   : fmt::format(", {} to {}", row.method.train_dataset, row.test_dataset);
      estimates.push_back(estimate_of(fmt::format("{}{}{}", prefix, method_cell(row), datasets), row.metrics,
                                      styles.of(row.method)));
    }
  }
  const std::string where = runs.size() > 1 ? "in each run" : "on " + join(runs.front().test_datasets());
  return {"accuracy-by-method",
          fmt::format("Comparison of methods by their accuracy {}. {}", where, what_is_drawn),
          draw_estimates("accuracy (%)", estimates)};
}

std::vector<Figure> group_figures(const Results& results, const MethodStyles& styles) {
  std::map<std::string, std::vector<Estimate>> columns;
  for (const GroupRow& row : results.groups) {
    if (row.method == results.main)
      columns[row.column].push_back(estimate_of(row.group, row.figures, styles.of(row.method)));
  }
  std::vector<Figure> figures;
  figures.reserve(columns.size());
  for (const auto& [column, estimates] : columns) {
    figures.push_back({"accuracy-by-" + column,
                       fmt::format("Accuracy of {} by {}, on {}. {}", results.main.key(), column,
                                   join(results.test_datasets()), what_is_drawn),
                       draw_estimates("accuracy (%)", estimates)});
  }
  return figures;
}

Figure confusion_figure(const Results& results, const Method& method) {
  const Confusion confusion = count_answers(results.answers(results.scores_of(method), results.counted()));
  return {"confusion-matrix-" + method.key(),
          fmt::format("Confusion matrix of {}, on {}. Each percentage is of its true class.", method.key(),
                      count_of(confusion.classified(), "classified image")),
          draw_confusion(confusion)};
}

}  // namespace anfe
