#include "anfe/report/audit_tables.hpp"

#include "anfe/base/fields.hpp"
#include "anfe/report/summary_tables.hpp"
#include "anfe/results/groups.hpp"

namespace anfe {
namespace {

/// "best", "worst", "small" or nothing.
std::string mark_of(const Audit& audit, std::size_t cell) {
  if (audit.cells[cell].is_small()) return "small";
  if (audit.gap && cell == audit.gap->best) return "best";
  return audit.gap && cell == audit.gap->worst ? "worst" : "";
}

Table cells_table(const Results& results, const Audit& audit) {
  Table table{.title = fmt::format("Accuracy of {} on {} by {}; rates in %", audit.method.key(),
                                   join(results.datasets()), join(audit.columns)),
              .header = audit.columns,
              .text_columns = audit.columns.size(),
              .name = fmt::format("audit-{}-by-{}", audit.method.key(), join(audit.columns, "-"))};
  const bool has_one_class_a_cell = std::ranges::count(audit.columns, "label") > 0;
  table.header.insert(table.header.end(), {"images", "classified", "accuracy", "95% interval"});
  if (!has_one_class_a_cell) table.header.insert(table.header.end(), {"recall F", "recall M"});
  table.header.emplace_back("mark");
  for (std::size_t i = 0; i < audit.cells.size(); ++i) {
    const Accuracy& figures = audit.cells[i].figures;
    std::vector<std::string>& row = table.rows.emplace_back(audit.cells[i].values);
    row.insert(row.end(), {std::to_string(figures.images), std::to_string(figures.classified),
                           percent(figures.accuracy), percent_range(figures.accuracy_interval)});
    if (!has_one_class_a_cell)
      row.insert(row.end(), {percent(figures.recall_female), percent(figures.recall_male)});
    row.push_back(mark_of(audit, i));
  }
  if (std::ranges::any_of(audit.cells, &AuditCell::is_small))
    table.notes.push_back(fmt::format("A small cell has fewer than {} classified images, and is not ranked.",
                                      min_images_for_ranking));
  if (results.row_of(audit.method).substitute)
    table.notes.emplace_back("This method rests on substitute weights, not the catalogue's.");
  std::ranges::move(cautions(results), std::back_inserter(table.notes));
  return table;
}

Table gaps_table(const std::vector<Audit>& audits) {
  Table table{.title = "Gap in accuracy between the best and the worst cell, in points",
              .header = {"method", "best cell", "worst cell", "best", "worst", "gap", "95% interval"},
              .text_columns = 3,
              .name = "audit-gaps-by-" + join(audits.front().columns, "-")};
  for (const Audit& audit : audits) {
    if (!audit.gap) {
      table.notes.push_back(
          fmt::format("{} has no gap: that takes two cells that are not small.", audit.method.key()));
      continue;
    }
    const AuditCell &best = audit.cells[audit.gap->best], &worst = audit.cells[audit.gap->worst];
    table.rows.push_back({audit.method.key(), best.name(), worst.name(), percent(best.figures.accuracy),
                          percent(worst.figures.accuracy), percent(audit.gap->gap),
                          percent_range(audit.gap->interval)});
  }
  table.notes.emplace_back(
      "The interval is from a bootstrap over persons, and allows for having picked the extremes.");
  return table;
}

std::string fraction(double value) { return std::isnan(value) ? "" : to_string(Value(value)); }

}  // namespace

std::vector<Audit> audits_of(const Results& results, const ReportOptions& options) {
  if (results.is_cross_dataset())
    throw UsageError("{} is a cross-dataset matrix; audit an evaluation or a plain comparison",
                     results.name());
  std::vector<Audit> audits;
  for (const Method& method : options.methods_in(results, results.main_and_baselines()))
    audits.push_back(audit(results, method, options.by, options.seed));
  return audits;
}

std::vector<Table> audit_tables(const Results& results, const std::vector<Audit>& audits) {
  std::vector<Table> tables(audits.size());
  std::ranges::transform(audits, tables.begin(),
                         [&](const Audit& audit) { return cells_table(results, audit); });
  tables.push_back(gaps_table(audits));
  return tables;
}

Table audit_table_in_full(std::span<const Results> runs, const ReportOptions& options) {
  Table table;
  for (const Results& run : runs) {
    for (const Audit& audit : audits_of(run, options)) {
      table.header = {"file", "embedder", "rule", "train_size"};
      std::ranges::copy(audit.columns, std::back_inserter(table.header));
      table.header.insert(table.header.end(),
                          {"images", "classified", "accuracy", "accuracy_interval_low",
                           "accuracy_interval_high", "accuracy_all", "recall_female", "recall_male", "mark",
                           "gap", "gap_interval_low", "gap_interval_high"});
      const AccuracyGap gap = audit.gap.value_or(AccuracyGap{.gap = NAN, .interval = {NAN, NAN}});
      for (std::size_t i = 0; i < audit.cells.size(); ++i) {
        const auto& [values, figures, images] = audit.cells[i];
        std::vector<std::string> row = {run.source, audit.method.embedder, audit.method.rule,
                                        to_string(audit.method.size)};
        row.insert(row.end(), values.begin(), values.end());
        row.insert(
            row.end(),
            {std::to_string(figures.images), std::to_string(figures.classified), fraction(figures.accuracy),
             fraction(figures.accuracy_interval.low), fraction(figures.accuracy_interval.high),
             fraction(figures.accuracy_all), fraction(figures.recall_female), fraction(figures.recall_male),
             mark_of(audit, i), fraction(gap.gap), fraction(gap.interval.low), fraction(gap.interval.high)});
        table.rows.push_back(std::move(row));
      }
    }
  }
  return table;
}

}  // namespace anfe
