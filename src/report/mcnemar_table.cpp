#include "anfe/experiment/summary.hpp"
#include "anfe/report/summary_tables.hpp"

namespace anfe {
namespace {

/// An evaluation stores its tests. A comparison stores the pairs of methods, without the counts.
Json tests_within(const Results& run) {
  Json tests = run.head.value("mcnemar", Json::array());
  const Rows rows = run.counted();
  const auto answers = [&](const std::string& key) {
    return run.answers(run.scores_of(parse_method(key)), rows);
  };
  for (const Json& pair : run.head.value("paired_tests", Json::array())) {
    const std::string first = pair.at("first"), second = pair.at("second");
    tests.push_back(mcnemar_row(first, second, mcnemar(answers(first), answers(second))));
  }
  if (tests.empty())
    throw UsageError("{} has only one method to test; give a second results file, or --rows", run.source);
  return tests;
}

Json test_between(std::span<const Results> runs, const std::vector<std::string>& rows) {
  const Results &first = runs.front(), &second = runs.back();
  const Method left = rows.empty() ? first.main : parse_method(rows.front());
  const Method right = rows.empty() ? second.main : parse_method(rows.back());
  const McNemar test = mcnemar_between(first, left, second, right);
  if (test.images == 0) throw Error("{} and {} classified no image in common", first.source, second.source);
  const auto name = [&](const Results& run, const Method& method) {
    return runs.size() == 1 ? method.key() : fmt::format("{}: {}", run.source, method.key());
  };
  return mcnemar_row(name(first, left), name(second, right), test);
}

}  // namespace

Table mcnemar_table(std::span<const Results> runs, const std::vector<std::string>& rows) {
  if (runs.size() > 2 || rows.size() > 2 || (runs.size() == 1 && rows.size() == 1)) {
    throw UsageError("McNemar's test takes two results files, or one file and two of its rows");
  }
  const Json tests =
      runs.size() == 1 && rows.empty() ? tests_within(runs.front()) : Json::array({test_between(runs, rows)});

  Table table{"McNemar's exact test, on the images that both classified",
              {"first", "second", "images", "only first right", "only second right", "p"},
              2};
  for (const Json& test : tests) {
    table.rows.push_back({test.at("first"), test.at("second"), plain(test.at("images")),
                          plain(test.at("only_first_right")), plain(test.at("only_second_right")),
                          p_value(test.at("p"))});
  }
  return table;
}

}  // namespace anfe
