#include "cli/results_output.hpp"

#include "anfe/anfe.hpp"
#include "anfe/base/console.hpp"
#include "anfe/report/summary_tables.hpp"
#include "anfe/results/summary.hpp"

namespace anfe::cli {

void add_page_options(Command& command, PageOptions& page) {
  command.add_output("--html", page.path, OutputKind::report,
                     "Also write a report with tables and figures, as one HTML file");
  command.add_flag_callback(
      "--no-photos", [&] { page.photos = false; },
      "Leave all photos and image names out of the report, so that it can be shared");
}

ResultsOutput::ResultsOutput(Command& command) {
  command.add_output("-o,--output", file_, OutputKind::results,
                     "Write the results, with a record for each image, to this JSON file");
  add_page_options(command, page_);
}

void ResultsOutput::write(const Results& results, int jobs) const {
  if (!file_.empty()) save_results(file_, results, jobs);
  for (const std::string& warning : notes_on_swapped_labels(results)) note("{}", warning);
  write_page(page_, {&results, 1});
  write_output(render(summary_tables(results), TableFormat::text));
}

}  // namespace anfe::cli
