// A fairness audit's cells, and cross-dataset matrices.
#include "../study_tables.hpp"
#include "anfe/results/groups.hpp"
#include "figures.hpp"

namespace anfe {
namespace {

/// One that holds the cells that are not marked.
Axis scale_for(const HeatMap& map) {
  std::vector<double> values;
  for (const std::vector<HeatCell>& row : map.cells) {
    for (const HeatCell& cell : row) {
      if (!cell.marked && !std::isnan(cell.value)) values.push_back(cell.value);
    }
  }
  return Axis::fitting("accuracy (%)", values, 0, 100);
}

HeatCell cell_of(const Accuracy& figures) {
  return {100 * figures.accuracy, percent(figures.accuracy, 1), fmt::format("n = {}", figures.classified)};
}

/// Adds the name if it is new.
std::size_t position_of(const std::string& name, std::vector<std::string>& names) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
  return std::ranges::find(names, name) - names.begin();
}

/// The values of one of the audit's columns, in natural order.
std::vector<std::string> values_of(const Audit& audit, std::size_t column) {
  std::vector<std::string> values;
  for (const AuditCell& cell : audit.cells) position_of(cell.values[column], values);
  std::ranges::sort(values, in_group_order);
  return values;
}

/// The column whose values stand side by side: the last that fits across a page. Nothing if there is only
/// one.
std::optional<std::size_t> column_across(const Audit& audit) {
  constexpr std::size_t most_across = 12;
  if (audit.columns.size() == 1) return std::nullopt;
  for (std::size_t column = audit.columns.size(); column-- > 0;) {
    if (values_of(audit, column).size() <= most_across) return column;
  }
  return std::nullopt;
}

std::string caption_of(const Audit& audit) {
  std::string caption = fmt::format("Accuracy of {} by {}, with each cell's number of classified images.",
                                    audit.method.key(), join(audit.columns));
  if (!audit.gap) return caption;
  const auto& [best, worst, gap, interval] = *audit.gap;
  return caption +
         fmt::format(" The best cell ({}) and the worst ({}) differ by {} points (95% interval {}).",
                     audit.cells[best].name(), audit.cells[worst].name(), percent(gap, 1),
                     percent_range(interval));
}

}  // namespace

Figure audit_figure(const Audit& audit) {
  const std::optional<std::size_t> across = column_across(audit);
  const auto without_across = [&](std::vector<std::string> values) {
    if (across) values.erase(values.begin() + *across);
    return values;
  };
  std::vector<AuditCell> by_row = audit.cells;
  std::ranges::stable_sort(by_row, [&](const AuditCell& a, const AuditCell& b) {
    return std::ranges::lexicographical_compare(without_across(a.values), without_across(b.values),
                                                in_group_order);
  });

  HeatMap map{.row_title = join(without_across(audit.columns)),
              .column_title = across ? audit.columns[*across] : "",
              .columns = across ? values_of(audit, *across) : std::vector<std::string>{"all"},
              .marked_note = fmt::format("fewer than {} images", min_images_for_ranking)};
  for (const AuditCell& cell : by_row) {
    const std::size_t row = position_of(join(without_across(cell.values)), map.rows);
    map.cells.resize(map.rows.size(), std::vector<HeatCell>(map.columns.size()));
    HeatCell& drawn = map.cells[row][across ? position_of(cell.values[*across], map.columns) : 0];
    drawn = cell_of(cell.figures);
    drawn.marked = cell.is_small();
  }
  map.scale = scale_for(map);
  return {.name = fmt::format("audit-{}-by-{}", audit.method.key(), join(audit.columns, "-")),
          .caption = caption_of(audit),
          .svg = draw(map),
          .is_wide = map.columns.size() > 4};
}

std::vector<Figure> cross_dataset_figures(const Results& results) {
  const std::vector<std::string>& datasets = results.comparison()->cross;
  std::vector<Figure> figures;
  for (const DatasetMatrix& matrix : matrices_of(results)) {
    HeatMap map{
        .row_title = "trained on", .column_title = "tested on", .rows = datasets, .columns = datasets};
    for (const std::vector<const SummaryRow*>& rows : matrix.cells) {
      map.cells.emplace_back();
      for (const SummaryRow* row : rows) map.cells.back().push_back(row ? cell_of(row->metrics) : HeatCell());
    }
    map.scale = scale_for(map);
    figures.push_back(
        {"cross-dataset-" + matrix.name,
         fmt::format(
             "Accuracy of {} across datasets, with each cell's number of classified images. The diagonal is "
             "by cross-validation, and no cell tests a picture or a person that it was trained on.",
             matrix.name),
         draw(map)});
  }
  return figures;
}

}  // namespace anfe
