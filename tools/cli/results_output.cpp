#include "cli/results_output.hpp"

#include "anfe/base/console.hpp"
#include "anfe/experiment/summary.hpp"
#include "anfe/report/summary_tables.hpp"

namespace anfe::cli {

void add_page_options(Command& command, PageOptions& page) {
  command.add_output("--html", page.path, OutputKind::report, "Also write a self-contained report");
  command.add_flag_callback(
      "--no-photos", [&] { page.photos = false; }, "Leave all photos and image names out of it, for sharing");
}

ResultsOutput::ResultsOutput(Command& command) {
  command.add_output("-o,--output", file_, OutputKind::results, "The results file");
  add_page_options(command, page_);
}

void ResultsOutput::write(const Results& results, int jobs) const {
  if (!file_.empty()) write_results(file_, results, jobs);
  for (const std::string& warning : notes_on_swapped_labels(results)) note("{}", warning);
  write_page(page_, {&results, 1});
  write_output(render(summary_tables(results), TableFormat::text));
}

}  // namespace anfe::cli
