#include "anfe/report/summary_tables.hpp"
#include "anfe/results/paired_tests.hpp"

namespace anfe {
namespace {

void add_row(Table& table, const std::string& first, const std::string& second, const McNemar& test) {
  table.rows.push_back({first, second, std::to_string(test.images), std::to_string(test.only_first_right),
                        std::to_string(test.only_second_right), p_value(test.p)});
}

/// The counts are made again, since a comparison's file lacks them.
void add_tests_within(Table& table, const Results& run) {
  if (run.tests.empty())
    throw UsageError("{} has only one method to test; give a second results file, or `rows`", run.source);
  const Rows rows = run.counted();
  const auto answers = [&](const Method& method) { return run.answers(run.scores_of(method), rows); };
  for (const PairedTest& test : run.tests)
    add_row(table, test.first.key(), test.second.key(), mcnemar(answers(test.first), answers(test.second)));
}

void add_test_between(Table& table, std::span<const Results> runs, const std::vector<std::string>& rows) {
  const Results &first = runs.front(), &second = runs.back();
  const Method left = rows.empty() ? first.main : parse_method(rows.front());
  const Method right = rows.empty() ? second.main : parse_method(rows.back());
  const McNemar test = mcnemar_between(first, left, second, right);
  if (test.images == 0) throw Error("{} and {} classified no image in common", first.source, second.source);
  const auto name = [&](const Results& run, const Method& method) {
    return runs.size() == 1 ? method.key() : fmt::format("{}: {}", run.source, method.key());
  };
  add_row(table, name(first, left), name(second, right), test);
}

}  // namespace

Table mcnemar_table(std::span<const Results> runs, const std::vector<std::string>& rows) {
  if (runs.size() > 2 || rows.size() > 2 || (runs.size() == 1 && rows.size() == 1))
    throw UsageError("McNemar's test takes two results files, or one file and two of its rows");
  Table table{"McNemar's exact test, on the images that both classified",
              {"first", "second", "images", "only first right", "only second right", "p"},
              2};
  table.name = "mcnemar-tests";
  if (runs.size() == 1 && rows.empty()) {
    add_tests_within(table, runs.front());
  } else {
    add_test_between(table, runs, rows);
  }
  return table;
}

}  // namespace anfe
