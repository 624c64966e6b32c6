#include "anfe/report/report.hpp"

#include <set>

#include "anfe/report/audit_tables.hpp"
#include "anfe/report/paper_tables.hpp"
#include "anfe/report/summary_tables.hpp"
#include "figures/figures.hpp"

namespace anfe {
namespace {

template <typename T>
void append(std::vector<T>& list, std::vector<T> more) {
  std::ranges::move(more, std::back_inserter(list));
}

/// A figure may be shown without the tables, so it says itself what they warn of.
void add_cautions(std::span<const Results> runs, Report& report) {
  std::set<std::string> sentences;
  for (const Results& run : runs) {
    if (std::ranges::any_of(run.scores, &Scores::substitute))
      sentences.insert("Some methods (*) rest on substitute weights, not the catalogue's.");
    for (const std::string& caution : cautions(run))
      sentences.insert(runs.size() > 1 ? run.name() + ": " + caution : caution);
  }
  for (const std::string& sentence : sentences) {
    for (Figure& figure : report.figures) figure.caption += " " + sentence;
    for (Figure& figure : report.confusion_matrices) figure.caption += " " + sentence;
  }
}

Report report_of(const Results& results, const MethodStyles& styles, const ReportOptions& options) {
  Report report{.run = &results, .tables = summary_tables(results)};
  if (results.is_cross_dataset()) {
    report.figures = cross_dataset_figures(results);
    return report;
  }
  std::vector<Figure>& figures = report.figures;
  figures.push_back(comparison_figure({&results, 1}, styles));
  append(figures, size_figures(results, styles));
  append(figures, score_figures(results, styles));
  append(figures, group_figures(results, styles));
  append(figures, map_figures(results));
  append(figures, robustness_figures(results, styles));
  append(figures, occlusion_figures(results, options.photos));
  if (options.paper_tables) {
    append(figures, class_figures(results, styles));
    append(report.tables, paper_tables(results, options));
  }
  if (!options.by.empty()) {
    const std::vector<Audit> audits = audits_of(results, options);
    for (const Audit& audit : audits) figures.push_back(audit_figure(audit));
    append(report.tables, audit_tables(results, audits));
  }
  for (const Method& method : options.methods_in(results, results.headline_methods()))
    report.confusion_matrices.push_back(confusion_figure(results, method));
  return report;
}

}  // namespace

std::vector<Method> ReportOptions::methods_in(const Results& results, std::vector<Method> by_default) const {
  if (rows.empty()) return by_default;
  std::vector<Method> methods;
  for (const std::string& key : rows) {
    const Method& method = results.scores_of(parse_method(key)).method;
    if (std::ranges::count(methods, method) == 0) methods.push_back(method);
  }
  return methods;
}

std::vector<Report> make_reports(std::span<const Results> runs, const ReportOptions& options) {
  const MethodStyles styles(runs);
  std::vector<Report> reports;
  if (runs.size() > 1)
    reports.push_back({.figures = {comparison_figure(runs, styles)}, .tables = {merge_runs(runs, false)}});
  for (const Results& run : runs) reports.push_back(report_of(run, styles, options));
  for (Report& report : reports) add_cautions(report.run ? std::span(report.run, 1) : runs, report);
  return reports;
}

}  // namespace anfe
