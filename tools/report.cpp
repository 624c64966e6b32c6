#include "anfe/anfe.hpp"
#include "anfe/base/console.hpp"
#include "anfe/report/summary_tables.hpp"
#include "cli/results_output.hpp"

int main(int argc, char** argv) {
  using namespace anfe;
  cli::Command command("anfe-report",
                       "Merges results files into one table or page, or tests two runs against each other.",
                       "anfe-report results/*.json --format markdown\n  anfe-report a.json b.json --mcnemar");
  std::vector<fs::path> files;
  TableFormat format = TableFormat::text;
  PageOptions page;
  bool mcnemar = false;
  std::vector<std::string> rows;
  command.add_paths("RESULTS", files, "Read these files from anfe-eval or anfe-compare")->required();
  command.add_choice("--format", format, table_format_names,
                     "Print the tables in this format; CSV has every field, with rates as fractions");
  cli::add_page_options(command, page);
  CLI::Option* test =
      command.add_flag("--mcnemar", mcnemar, "Print McNemar's test between the two runs' main rows instead");
  command
      .add_list("--rows", rows,
                "The rows to test, such as dlib/mean/200: one for both runs, or one for each side")
      ->needs(test);

  return command.run({argv, argv + argc}, [&] {
    std::vector<Results> runs(files.size());
    std::ranges::transform(files, runs.begin(), load_results);
    const Table table = mcnemar ? mcnemar_table(runs, rows) : merge_runs(runs, format == TableFormat::csv);
    write_page(page, runs);
    write_output(render(table, format));
  });
}
