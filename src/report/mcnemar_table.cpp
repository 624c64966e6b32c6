#include "anfe/experiment/summary.hpp"
#include "anfe/report/summary_tables.hpp"

namespace anfe {

Table mcnemar_table(std::span<const Results> runs, const std::vector<std::string>& rows) {
  if (runs.size() > 2 || rows.size() > 2 || (runs.size() == 1 && rows.size() == 1)) {
    throw UsageError("McNemar's test takes two results files, or one file and two of its rows");
  }
  Json tests = runs.front().head.value("mcnemar", Json::array());
  if (runs.size() == 2 || !rows.empty()) {
    const Results &first = runs.front(), &second = runs.back();
    const Method left = rows.empty() ? first.main : parse_method(rows.front());
    const Method right = rows.empty() ? second.main : parse_method(rows.back());
    const McNemar test = mcnemar_between(first, left, second, right);
    if (test.images == 0) throw Error("{} and {} classified no image in common", first.source, second.source);
    const auto name = [&](const Results& run, const Method& method) {
      return runs.size() == 1 ? method.key() : fmt::format("{}: {}", run.source, method.key());
    };
    tests = Json::array({mcnemar_row(name(first, left), name(second, right), test)});
  }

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
