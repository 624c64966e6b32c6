#include "answer_columns.hpp"

#include <algorithm>

#include "anfe/base/text.hpp"

namespace anfe {
namespace {

const ColumnNames female_probability = {"p_female", "prob_female", "female_probability", "female_prob",
                                        "probability_female"};
const ColumnNames male_probability = {"p_male", "prob_male", "male_probability", "male_prob",
                                      "probability_male"};

bool has_word(const std::string& name, const ColumnNames& words) {
  return std::ranges::any_of(split(name, "_-."),
                             [&](std::string_view word) { return std::ranges::count(words, word) > 0; });
}

bool names_a_prediction(const std::string& name) {
  return name == "dominant_gender" ||
         has_word(name, {"prediction", "predictions", "predicted", "pred", "preds", "ypred", "hat", "yhat"});
}

bool names_the_truth(const std::string& name) {
  return has_word(name, {"true", "truth", "groundtruth", "actual", "gt", "expected"});
}

/// For each column, whether any of its cells says female or male.
std::vector<bool> columns_with_labels(CsvReader& rows) {
  std::vector<bool> has_labels(rows.header().size());
  while (rows.next()) {
    for (std::size_t i = 0; i < has_labels.size(); ++i)
      has_labels[i] = has_labels[i] || parse_label(rows.cell(i)) != Label::unknown;
  }
  return has_labels;
}

}  // namespace

AnswerColumns find_answer_columns(const fs::path& file) {
  CsvReader rows(file, {path_column});
  AnswerColumns columns{.label = rows.column({"prediction"}), .probability = rows.column(female_probability)};
  if (!columns.probability) {
    columns.probability = rows.column(male_probability);
    columns.of_male = columns.probability.has_value();
  }
  if (columns.label) return columns;

  const std::vector<bool> has_labels = columns_with_labels(rows);
  std::vector<std::string> predicted_labels, predicted_other, labels;
  for (std::size_t i = 0; i < has_labels.size(); ++i) {
    const std::string& name = rows.header()[i];
    if (names_a_prediction(name)) {
      (has_labels[i] ? predicted_labels : predicted_other).push_back(name);
    } else if ((has_labels[i] || std::ranges::count(label_column, name) > 0) && !names_the_truth(name)) {
      labels.push_back(name);
    }
  }
  // Beside a probability, a column such as `label` may as well hold the truth.
  if (predicted_labels.empty() && columns.probability) return columns;

  const bool is_named = !predicted_labels.empty() || !predicted_other.empty();
  const std::vector<std::string>& candidates = !predicted_labels.empty() ? predicted_labels
                                               : is_named                ? predicted_other
                                                                         : labels;
  if (candidates.empty()) throw Error("{}: it needs a column named prediction, label or p_female", file);
  if (candidates.size() > 1) {
    throw Error("{}: each of the columns {} could hold the tool's answers; name the right one 'prediction'",
                file, join(candidates));
  }
  columns.label = rows.column({candidates.front()});
  columns.may_be_truth = !is_named && (rows.header().size() > 2 || !rows.column(label_column));
  return columns;
}

}  // namespace anfe
