#include "anfe/report/report.hpp"

#include <set>

#include "anfe/base/parallel.hpp"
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

std::vector<Figure> usual_figures(const Results& results, const MethodStyles& styles, bool photos) {
  std::vector<Figure> figures = {comparison_figure({&results, 1}, styles)};
  append(figures, size_figures(results, styles));
  append(figures, score_figures(results, styles));
  append(figures, group_figures(results, styles));
  append(figures, map_figures(results));
  append(figures, robustness_figures(results, styles));
  append(figures, occlusion_figures(results, photos));
  return figures;
}

Report report_of(const Results& results, const MethodStyles& styles, const ReportOptions& options,
                 bool brief) {
  Report report{.run = &results, .tables = summary_tables(results), .is_brief = brief};
  if (results.is_cross_dataset()) {
    if (!brief) report.figures = cross_dataset_figures(results);
    return report;
  }
  if (!brief) report.figures = usual_figures(results, styles, options.photos);
  if (options.paper_tables) {
    append(report.figures, class_figures(results, styles));
    append(report.tables, paper_tables(results, options));
  }
  if (!options.by.empty()) {
    const std::vector<Audit> audits = audits_of(results, options);
    for (const Audit& audit : audits) report.figures.push_back(audit_figure(audit));
    append(report.tables, audit_tables(results, audits));
  }
  const std::vector<Method> usual_methods = brief ? std::vector<Method>() : results.headline_methods();
  for (const Method& method : options.methods_in(results, usual_methods))
    report.confusion_matrices.push_back(confusion_figure(results, method));
  return report;
}

/// With nothing but what `comparison_figure` and `merge_runs` read, and no row but the main method's.
std::vector<Results> main_rows_of(std::span<const Results> runs) {
  std::vector<Results> reduced;
  for (const Results& run : runs) {
    Results& own = reduced.emplace_back(Results{
        .source = run.source, .settings = run.settings, .trained_on = run.trained_on, .main = run.main});
    std::ranges::copy_if(run.summary, std::back_inserter(own.summary), [&](const SummaryRow& row) {
      return row.method == run.main && row.test_size.is_all();
    });
    own.scores = {run.scores_of(run.main)};
  }
  return reduced;
}

Report overview_of(std::span<const Results> runs, const MethodStyles& styles) {
  Report overview{.figures = {comparison_figure(runs, styles)}, .tables = {merge_runs(runs, false)}};
  add_cautions(runs, overview);
  return overview;
}

std::vector<Report> report_of_each(std::span<const Results> runs, const MethodStyles& styles,
                                   const ReportOptions& options, bool brief) {
  std::vector<Report> reports(runs.size());
  parallel_for(runs.size(), available_cores(), [&](std::size_t i) {
    reports[i] = report_of(runs[i], styles, options, brief);
    add_cautions(runs.subspan(i, 1), reports[i]);
  });
  return reports;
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
  std::vector<Report> reports = report_of_each(runs, styles, options, /*brief=*/false);
  if (runs.size() > 1) reports.insert(reports.begin(), overview_of(runs, styles));
  return reports;
}

std::vector<Report> make_brief_reports(std::span<const Results> runs, const ReportOptions& options) {
  const MethodStyles styles(runs);
  std::vector<Report> reports = {overview_of(main_rows_of(runs), styles)};
  reports.front().is_brief = true;
  append(reports, report_of_each(runs, styles, options, /*brief=*/true));
  return reports;
}

}  // namespace anfe
