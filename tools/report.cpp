#include "anfe/anfe.hpp"
#include "anfe/base/console.hpp"
#include "anfe/report/audit_tables.hpp"
#include "anfe/report/paper_tables.hpp"
#include "anfe/report/summary_tables.hpp"
#include "cli/results_output.hpp"

namespace anfe {
namespace {

constexpr Named<bool> table_names[] = {{"summary", false}, {"paper", true}};

/// The paper's tables and the audits that the options ask for, or else the merged summaries.
std::vector<Table> tables_of(std::span<const Results> runs, const ReportOptions& options,
                             TableFormat format) {
  const bool is_for_a_program = format == TableFormat::csv;
  if (!options.paper_tables && options.by.empty()) return {merge_runs(runs, is_for_a_program)};
  if (!options.paper_tables && is_for_a_program) return {audit_table_in_full(runs, options)};
  std::vector<Table> tables;
  for (const Results& run : runs) {
    std::vector<Table> own;
    if (options.paper_tables) own = paper_tables(run, options);
    if (!options.by.empty())
      std::ranges::move(audit_tables(run, audits_of(run, options)), std::back_inserter(own));
    for (Table& table : own) {
      if (runs.size() > 1) table.title = run.name() + ": " + table.title;
      tables.push_back(std::move(table));
    }
  }
  return tables;
}

}  // namespace
}  // namespace anfe

int main(int argc, char** argv) {
  using namespace anfe;
  cli::Command command("anfe-report",
                       "Makes tables and figures from results files: a merged summary, the paper's tables, a "
                       "fairness audit or a test.",
                       "anfe-report results/*.json --format markdown\n  anfe-report results.json --by "
                       "label,group --figures figures");
  std::vector<fs::path> files;
  TableFormat format = TableFormat::text;
  bool mcnemar = false;
  std::vector<std::string> rows;
  command.add_paths("RESULTS", files, "Read these files from anfe-eval or anfe-compare")->required();
  command.add_choice("--format", format, table_format_names,
                     "Print the tables in this format; CSV has every field, with rates as fractions");
  cli::ReportOutput reports(command);
  ReportOptions& options = reports.options;
  CLI::Option* table =
      command.add_choice("--table", options.paper_tables, table_names,
                         "Print the merged summary, which is the default, or the source paper's tables");
  CLI::Option* by = command.add_list(
      "--by", options.by,
      "Print a fairness audit: the accuracy in each combination of these columns, such as label,group");
  command.add_flag("--mcnemar", mcnemar, "Print McNemar's test between the two runs' main rows instead")
      ->excludes(table, by);
  command.add_list("--rows", rows,
                   "Audit, compare and draw the confusion matrices of these methods, such as dlib/mean/200. "
                   "With --mcnemar, name one for both runs, or one for each side");
  command.add_seed(options.seed);

  return command.run({argv, argv + argc}, [&] {
    if (!mcnemar) options.rows = rows;
    if (!options.rows.empty() && !options.paper_tables && options.by.empty() && !reports.is_wanted())
      throw UsageError("--rows needs --mcnemar, --table paper, --by, --html or --figures");
    reports.check();
    std::vector<Results> runs(files.size());
    const auto load = reports.needs_images(files.size()) ? load_results : load_results_without_images;
    parallel_for(files.size(), available_cores(), [&](std::size_t i) { runs[i] = load(files[i]); });
    const std::vector<Table> tables =
        mcnemar ? std::vector{mcnemar_table(runs, rows)} : tables_of(runs, options, format);
    reports.write(runs);
    write_output(render(tables, format));
  });
}
