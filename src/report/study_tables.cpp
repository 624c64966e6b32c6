#include "study_tables.hpp"

#include "anfe/report/summary_tables.hpp"

namespace anfe {

std::vector<DatasetMatrix> matrices_of(const Results& results) {
  const std::vector<std::string>& datasets = results.comparison()->cross;
  const auto position_of = [&](const std::string& name) {
    return std::ranges::find(datasets, name) - datasets.begin();
  };
  std::vector<DatasetMatrix> matrices;
  for (const SummaryRow& row : results.summary) {
    const std::string name = method_cell(row);
    auto matrix = std::ranges::find(matrices, name, &DatasetMatrix::name);
    if (matrix == matrices.end())
      matrix = matrices.insert(
          matrix, {name, std::vector(datasets.size(), std::vector<const SummaryRow*>(datasets.size()))});
    matrix->cells.at(position_of(row.method.train_dataset)).at(position_of(row.test_dataset)) = &row;
  }
  return matrices;
}

std::vector<Table> cross_dataset_tables(const Results& results) {
  const std::vector<std::string>& datasets = results.comparison()->cross;
  const std::vector<DatasetMatrix> matrices = matrices_of(results);
  std::vector<Table> tables;
  for (const DatasetMatrix& matrix : matrices) {
    Table table{
        .title = fmt::format("Accuracy (%) of {}, trained on the row's dataset and tested on the column's",
                             matrix.name),
        .header = {"trained on"},
        .name = "cross-dataset-" + matrix.name};
    std::ranges::copy(datasets, std::back_inserter(table.header));
    for (std::size_t a = 0; a < datasets.size(); ++a) {
      table.rows.push_back({datasets[a]});
      for (const SummaryRow* row : matrix.cells[a])
        table.rows.back().push_back(row ? percent(row->metrics.accuracy) : "-");
    }
    tables.push_back(std::move(table));
  }

  Table counts{.title = "Images that were tested, and in brackets classified",
               .header = tables.front().header,
               .name = "cross-dataset-images"};
  for (const std::vector<const SummaryRow*>& cells : matrices.front().cells) {
    counts.rows.push_back({datasets[counts.rows.size()]});
    for (const SummaryRow* row : cells)
      counts.rows.back().push_back(row ? fmt::format("{} ({})", row->metrics.images, row->metrics.classified)
                                       : "-");
  }
  counts.notes.emplace_back(
      "The diagonal is by cross-validation. No cell tests a picture or a person that it was trained on.");
  std::ranges::move(cautions(results), std::back_inserter(counts.notes));
  tables.push_back(std::move(counts));
  return tables;
}

Table robustness_table(const Results& results) {
  Table table{.title = "Accuracy (%) on degraded copies of the images that were classified when clean",
              .header = {"method", "degradation", "strength", "on clean landmarks", "p", "face found",
                         "detected again", "p"},
              .text_columns = 2,
              .name = "robustness"};
  for (const Method& method : results.main_and_baselines()) {
    if (std::ranges::none_of(results.degradations,
                             [&](const DegradationRow& row) { return row.summary.method == method; }))
      continue;
    const SummaryRow& clean = results.row_of(method);
    table.rows.push_back({method_cell(clean), "none", "", percent(clean.metrics.accuracy), "", percent(1),
                          percent(clean.metrics.accuracy), ""});
    for (const DegradationRow& row : results.degradations) {
      if (row.summary.method != method) continue;
      table.rows.push_back({method_cell(clean), name_in(degradation_names, row.kind),
                            fmt::format("{:g}", row.strength), percent(row.clean_landmarks.figures.accuracy),
                            p_value(row.clean_landmarks.p_against_clean),
                            percent(row.summary.metrics.classified_share),
                            percent(row.summary.metrics.accuracy_all), p_value(row.p_against_clean)});
    }
  }
  table.notes.emplace_back(
      "On the clean image's landmarks, only the classifier can fail. Detected again, a face that is not "
      "found is an error. Each p is McNemar's, against the clean images.");
  return table;
}

}  // namespace anfe
