#pragma once

#include "anfe/report/chart.hpp"
#include "anfe/report/report.hpp"
#include "anfe/results/audit.hpp"

// A function that gives a list gives an empty one if the run has nothing to show.
namespace anfe {

/// Gives each embedder and rule one style, at every training size and in every run.
class MethodStyles {
 public:
  explicit MethodStyles(std::span<const Results> runs);

  Style of(const Method& method) const;

 private:
  void add(const Method& method);

  std::vector<std::pair<std::string, std::string>> known_;
};

/// Each headline method's accuracy with its interval, over all the runs.
Figure comparison_figure(std::span<const Results> runs, const MethodStyles& styles);

/// The main method's accuracy by each group column.
std::vector<Figure> group_figures(const Results& results, const MethodStyles& styles);

Figure confusion_figure(const Results& results, const Method& method);

/// Accuracy against training size.
std::vector<Figure> size_figures(const Results& results, const MethodStyles& styles);

/// The same for each class and test size, with the paper's rule: its Figure 5.
std::vector<Figure> class_figures(const Results& results, const MethodStyles& styles);

/// The ROC curves and the reliability plot.
std::vector<Figure> score_figures(const Results& results, const MethodStyles& styles);

std::vector<Figure> robustness_figures(const Results& results, const MethodStyles& styles);

Figure audit_figure(const Audit& audit);
std::vector<Figure> cross_dataset_figures(const Results& results);

std::vector<Figure> map_figures(const Results& results);

/// On each class's average face; without `photos`, or if the images are gone, on a blank one.
std::vector<Figure> occlusion_figures(const Results& results, bool photos);

inline Interval in_percent(Interval interval) { return {100 * interval.low, 100 * interval.high}; }

}  // namespace anfe
