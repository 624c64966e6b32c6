#include "anfe/results/audit.hpp"

#include <set>
#include <unordered_map>

#include "anfe/dataset/persons.hpp"
#include "anfe/results/groups.hpp"
#include "anfe/results/summary.hpp"

namespace anfe {
namespace {

using Values = std::vector<std::string>;

/// Spelt as a table's reader spells a header: "Age band" is `age_band`.
std::string known_column(const Results& results, const std::string& given) {
  std::set<std::string> known = {"label"};
  for (const Sample& sample : results.samples) {
    if (!sample.person.empty()) known.insert("person");
    if (sample.fold) known.insert("fold");
    for (const auto& [column, value] : sample.columns) known.insert(column);
  }
  std::string name = lower_case(given);
  std::ranges::replace(name, ' ', '_');
  if (known.contains(name)) return name;
  throw UsageError("{} has no column '{}'; choose from {}", results.name(), given,
                   join({known.begin(), known.end()}));
}

std::string value_in(const Sample& sample, const std::string& column) {
  if (column == "label") return to_string(sample.label);
  if (column == "person" && !sample.person.empty()) return sample.person;
  if (column == "fold" && sample.fold) return std::to_string(*sample.fold);
  return group_of(sample, column);
}

struct NaturalOrder {
  bool operator()(const Values& a, const Values& b) const {
    return std::ranges::lexicographical_compare(a, b, in_group_order);
  }
};

std::map<Values, Rows, NaturalOrder> rows_by_cell(const Results& results,
                                                  const std::vector<std::string>& columns) {
  std::map<Values, Rows> by_values;
  for (const std::size_t row : results.counted()) {
    Values values;
    for (const std::string& column : columns) values.push_back(value_in(results.samples[row], column));
    by_values[values].push_back(row);
    if (by_values.size() > max_audit_cells)
      throw UsageError("the columns {} have more than {} combinations; choose fewer", join(columns),
                       max_audit_cells);
  }
  return {by_values.begin(), by_values.end()};
}

/// By row, the first row of the same person. An image without a person stands for itself.
Rows persons_of(const std::vector<Sample>& samples) {
  std::unordered_map<std::string, std::size_t> first_rows;
  Rows persons = all_rows(samples.size());
  for (std::size_t& person : persons) {
    if (!samples[person].person.empty())
      person = first_rows.emplace(person_key(samples[person]), person).first->second;
  }
  return persons;
}

}  // namespace

bool AuditCell::is_small() const { return figures.classified < min_images_for_ranking; }

std::vector<AuditCell> audit_cells(const Results& results, const Method& method,
                                   const std::vector<std::string>& columns) {
  std::vector<AuditCell> cells;
  for (const auto& [values, rows] : rows_by_cell(results, columns))
    cells.push_back(
        {values, accuracy_of(count_answers(results.answers(results.scores_of(method), rows))), rows});
  return cells;
}

Audit audit(const Results& results, const Method& method, const std::vector<std::string>& columns,
            std::uint64_t seed) {
  Audit result{.method = method};
  for (const std::string& column : distinct_names(columns))
    result.columns.push_back(known_column(results, column));
  const Scores& scores = results.scores_of(method);
  const Rows persons = persons_of(results.samples);

  result.cells = audit_cells(results, method, result.columns);
  std::vector<Observation> observations;
  for (std::size_t cell = 0; cell < result.cells.size(); ++cell) {
    for (const std::size_t row : result.cells[cell].rows) {
      const Answer answer{results.samples[row].label, scores.log_odds[row]};
      if (answer.classified()) observations.push_back({cell, persons[row], answer.right()});
    }
  }
  const std::vector<CellAccuracy> accuracies = cell_accuracies(observations, result.cells.size());
  for (std::size_t i = 0; i < accuracies.size(); ++i)
    result.cells[i].figures.accuracy_interval = accuracies[i].interval;

  std::erase_if(observations,
                [&](const Observation& observation) { return result.cells[observation.cell].is_small(); });
  result.gap = accuracy_gap(observations, result.cells.size(), seed);
  return result;
}

}  // namespace anfe
