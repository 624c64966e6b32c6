#include "cli/results_output.hpp"

#include "anfe/anfe.hpp"
#include "anfe/base/console.hpp"
#include "anfe/report/figure_folder.hpp"
#include "anfe/report/page.hpp"
#include "anfe/report/summary_tables.hpp"
#include "anfe/results/summary.hpp"

namespace anfe::cli {

ReportOutput::ReportOutput(Command& command) {
  command.add_output("--html", page_, OutputKind::report,
                     "Also write a report with tables and figures, as one HTML file");
  command
      .add_path("--figures", folder_,
                "Also write each figure as SVG and PDF, and each table as CSV and LaTeX, into this folder")
      ->type_name("DIR");
  command.add_flag_callback(
      "--no-photos", [&] { options.photos = false; },
      "Leave all photos and image names out of the report, so that it can be shared");
}

void ReportOutput::check() const {
  if (!folder_.empty()) check_writable(folder_ / "all.tex");
}

bool ReportOutput::needs_images(std::size_t runs) const {
  return runs <= max_runs_in_full || !folder_.empty() || options.asks_for_more();
}

void ReportOutput::write(std::span<const Results> runs) const {
  if (!is_wanted()) return;
  const bool is_page_brief = runs.size() > max_runs_in_full;
  std::vector<Report> reports;
  if (!is_page_brief || !folder_.empty()) reports = make_reports(runs, options);
  if (!page_.empty())
    write_page(page_, is_page_brief ? make_brief_reports(runs, options) : reports, options.photos);
  if (!folder_.empty()) write_figure_folder(folder_, reports);
}

ResultsOutput::ResultsOutput(Command& command) : reports_(command) {
  command.add_output("-o,--output", file_, OutputKind::results,
                     "Write the results, with a record for each image, to this JSON file");
}

void ResultsOutput::write(const std::function<Results()>& run, int jobs) const {
  reports_.check();
  const Results results = run();
  if (!file_.empty()) save_results(file_, results, jobs);
  for (const std::string& warning : notes_on_swapped_labels(results)) note("{}", warning);
  reports_.write({&results, 1});
  write_output(render(summary_tables(results), TableFormat::text));
}

}  // namespace anfe::cli
