// Accuracy against training size and against degradations, ROC curves and reliability.
#include "anfe/evaluate/curves.hpp"

#include <ranges>

#include "anfe/report/summary_tables.hpp"
#include "figures.hpp"

namespace anfe {
namespace {

/// Where each training size stands on a logarithmic axis. "All" stands at the mean size of a class.
class SizeAxis {
 public:
  explicit SizeAxis(const Results& results) : knows_all_(results.training_faces.has_value()) {
    for (const SummaryRow& row : results.summary) {
      if (!row.method.size.is_all()) positions_[row.method.size] = row.method.size.per_class;
    }
    if (positions_.empty()) return;
    // The first release did not record the size.
    const double largest = positions_.rbegin()->second;
    positions_[SetSize()] =
        results.training_faces ? std::max<double>(*results.training_faces, largest) : 2 * largest;
  }

  bool has_several_sizes() const { return !positions_.empty(); }
  double position_of(SetSize size) const { return positions_.at(size); }

  Axis axis() const {
    Axis axis = Axis::fitting_logarithmic("training faces a class",
                                          {positions_.begin()->second, positions_.rbegin()->second});
    // A label that would touch the next one is left out. The room that they need is a share of the axis.
    double highest_free = INFINITY;
    for (const auto& [size, position] : positions_ | std::views::reverse) {
      if (position > highest_free) continue;
      const bool is_long = size.is_all() && knows_all_;
      axis.ticks.insert(axis.ticks.begin(),
                        {position, is_long ? fmt::format("{:.0f} (all)", position) : to_string(size)});
      highest_free = position / std::pow(axis.high / axis.low, is_long ? 0.14 : 0.085);
    }
    return axis;
  }

 private:
  bool knows_all_;
  std::map<SetSize, double> positions_;
};

Series& series_for(const SummaryRow& row, const MethodStyles& styles, LineChart& chart) {
  const auto found = std::ranges::find(chart.series, method_cell(row), &Series::name);
  return found != chart.series.end()
             ? *found
             : chart.series.emplace_back(Series{.name = method_cell(row), .style = styles.of(row.method)});
}

/// One that holds all points and error bars of these charts.
Axis percent_axis(const std::string& title, std::span<const LineChart> charts) {
  std::vector<double> values;
  for (const LineChart& chart : charts) {
    for (const Series& series : chart.series) {
      for (const auto& [x, y] : series.points) values.push_back(y);
      for (const auto& [low, high] : series.error_bars) values.insert(values.end(), {low, high});
    }
  }
  std::erase_if(values, [](double value) { return std::isnan(value); });
  return Axis::fitting(title, values, 0, 100);
}

/// Over the shuffles, or else the folds. The deviation is NaN if there is one of each.
Spread accuracy_spread(const SummaryRow& row) {
  if (row.repeats) return {row.repeats->accuracy_mean, row.repeats->accuracy_sd};
  return {row.metrics.accuracy, row.cross_validation ? row.cross_validation->accuracy_sd : NAN};
}

std::string what_the_points_are(const Results& results) {
  if (results.comparison())
    return results.comparison()->folds > 1
               ? " Points are means over the folds, and bars one standard deviation."
               : "";
  const int shuffles = results.evaluation()->model_settings.repeats;
  return shuffles > 1
             ? fmt::format(
                   " Points are means over {} shuffles of the training set, and bars one standard deviation.",
                   shuffles)
             : "";
}

Figure roc_figure(const Results& results, const std::vector<Method>& methods, const MethodStyles& styles) {
  LineChart chart{.x = {"false positive rate"}, .y = {"true positive rate"}, .markers = false};
  double worst_error = 0;
  for (const Method& method : methods) {
    const SummaryRow& row = results.row_of(method);
    Series& series = series_for(row, styles, chart);
    for (const RocPoint& point : roc_of(results.answers(results.scores_of(method), results.counted())).points)
      series.points.emplace_back(point.false_positive_rate, point.true_positive_rate);
    worst_error = std::max(worst_error, 1 - row.metrics.accuracy);
  }
  // Good classifiers differ only in the corner.
  double corner = 1;
  if (worst_error < 0.2) corner = worst_error < 0.06 ? 0.2 : 0.5;
  chart.x.high = corner;
  chart.y.low = 1 - corner;
  return {"roc-curves",
          fmt::format("ROC curves on {}, with female as the positive class.{}", join(results.test_datasets()),
                      corner < 1 ? " Only the upper left corner is shown." : ""),
          draw(chart)};
}

Figure reliability_figure(const Results& results, const std::vector<Method>& methods,
                          const MethodStyles& styles) {
  constexpr int bins = 10;
  LineChart chart{.x = {"predicted probability of female"}, .y = {"share that is female"}, .diagonal = true};
  for (const Method& method : methods) {
    Series& series = series_for(results.row_of(method), styles, chart);
    for (const ReliabilityBin& bin :
         reliability_of(results.answers(results.scores_of(method), results.counted()))) {
      series.points.emplace_back(bin.mean_probability, bin.female_share);
      const double number = std::min<double>(std::floor(bin.mean_probability * bins), bins - 1);
      if (method == methods.front())
        series.counts.push_back({number / bins, (number + 1) / bins, bin.images});
    }
  }
  return {"reliability",
          fmt::format("Reliability on {}, in ten bins of the predicted probability. A calibrated method lies "
                      "on the diagonal. The bars count the images that {} puts in each bin.",
                      join(results.test_datasets()), methods.front().key()),
          draw(chart)};
}

LineChart robustness_panel(const Results& results, const Named<Degradation>& degradation,
                           const MethodStyles& styles) {
  LineChart panel{.x = {.title = strength_unit(degradation.value), .categories = {"clean"}},
                  .title = std::string(degradation.name)};
  for (const Method& method : results.main_and_baselines()) {
    const SummaryRow& clean = results.row_of(method);
    const std::pair start(0.0, 100 * clean.metrics.accuracy);
    Series detected{
        .name = method_cell(clean) + ", detected again", .points = {start}, .style = styles.of(method)};
    Series classified{.name = method_cell(clean) + ", on clean landmarks",
                      .points = {start},
                      .style = styles.of(method),
                      .secondary = true};
    for (const DegradationRow& row : results.degradations) {
      if (row.kind != degradation.value || row.summary.method != method) continue;
      const double step = detected.points.size();
      if (step == panel.x.categories.size()) panel.x.categories.push_back(fmt::format("{:g}", row.strength));
      detected.points.emplace_back(step, 100 * row.summary.metrics.accuracy_all);
      classified.points.emplace_back(step, 100 * row.clean_landmarks.figures.accuracy);
    }
    if (detected.points.size() > 1) panel.series.insert(panel.series.end(), {detected, classified});
  }
  return panel;
}

}  // namespace

std::vector<Figure> size_figures(const Results& results, const MethodStyles& styles) {
  const SizeAxis sizes(results);
  if (!sizes.has_several_sizes()) return {};
  LineChart chart{.x = sizes.axis()};
  for (const SummaryRow& row : results.summary) {
    if (!row.test_size.is_all() || std::isnan(row.metrics.accuracy) || row.method.rule == baseline_rule)
      continue;
    const auto [mean, deviation] = accuracy_spread(row);
    const double reach = std::isnan(deviation) ? 0 : deviation;
    Series& series = series_for(row, styles, chart);
    series.points.emplace_back(sizes.position_of(row.method.size), 100 * mean);
    series.error_bars.push_back(in_percent({mean - reach, mean + reach}));
  }
  chart.y = percent_axis("accuracy (%)", {&chart, 1});
  return {{"accuracy-by-training-size",
           fmt::format("Accuracy against training size, on {}, of which {}% were classified.{}",
                       join(results.test_datasets()),
                       percent(results.row_of(results.main).metrics.classified_share, 1),
                       what_the_points_are(results)),
           draw(chart)}};
}

std::vector<Figure> class_figures(const Results& results, const MethodStyles& styles) {
  const SizeAxis sizes(results);
  std::map<SetSize, PerLabel<LineChart>> by_test_size;
  for (const SummaryRow& row : results.summary) {
    if (!sizes.has_several_sizes() || row.method.rule != papers_rule) continue;
    const PerLabel<double> recalls{row.metrics.recall_female, row.metrics.recall_male};
    for (const Label label : both_labels)
      series_for(row, styles, by_test_size[row.test_size][label])
          .points.emplace_back(sizes.position_of(row.method.size), 100 * recalls[label]);
  }
  std::vector<LineChart> panels;
  for (const auto& [test_size, charts] : by_test_size) {
    for (const Label label : both_labels) {
      panels.push_back(charts[label]);
      panels.back().title = fmt::format("{}, {} test images", to_string(label), to_string(test_size));
      panels.back().x = sizes.axis();
    }
  }
  if (panels.empty()) return {};
  const Axis shared = percent_axis("right (%)", panels);
  for (LineChart& panel : panels) panel.y = shared;
  return {{.name = "paper-accuracy-by-class",
           .caption = fmt::format(
               "Share of each class that the nearer average labels rightly, against training size, on {}.",
               join(results.test_datasets())),
           .svg = draw_panels(panels, 2),
           .is_wide = true}};
}

std::vector<Figure> score_figures(const Results& results, const MethodStyles& styles) {
  std::vector<Figure> figures;
  const auto lacks_answers = [&](const Method& method) {
    return std::isnan(results.row_of(method).metrics.auc);
  };
  std::vector<Method> graded = results.headline_methods();
  std::erase_if(graded, lacks_answers);
  if (!graded.empty()) figures.push_back(roc_figure(results, graded, styles));

  // The middle bins hold few images, so more curves would hide each other.
  std::vector<Method> calibrated = results.main_and_baselines();
  std::erase_if(calibrated, [&](const Method& method) {
    return lacks_answers(method) || !results.scores_of(method).calibrated;
  });
  if (!calibrated.empty()) figures.push_back(reliability_figure(results, calibrated, styles));
  return figures;
}

std::vector<Figure> robustness_figures(const Results& results, const MethodStyles& styles) {
  std::vector<LineChart> panels;
  for (const Named<Degradation>& degradation : degradation_names) {
    LineChart panel = robustness_panel(results, degradation, styles);
    if (!panel.series.empty()) panels.push_back(std::move(panel));
  }
  if (panels.empty()) return {};
  const Axis shared = percent_axis("accuracy (%)", panels);
  for (LineChart& panel : panels) panel.y = shared;
  const std::string caption = fmt::format(
      "Accuracy against the strength of each degradation, on {} of {}. On the clean image's landmarks only "
      "the classifier can fail; when the face is detected again, a miss counts as an error.",
      count_of(results.degradations.front().summary.metrics.images, "image"), join(results.test_datasets()));
  return {{.name = "robustness",
           .caption = caption,
           .svg = draw_panels(panels, panels.size() == 4 ? 2 : std::min<std::size_t>(panels.size(), 3)),
           .is_wide = true}};
}

}  // namespace anfe
