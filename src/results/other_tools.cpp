#include "anfe/results/other_tools.hpp"

#include <algorithm>

#include "anfe/base/notes.hpp"
#include "anfe/evaluate/metrics.hpp"
#include "answer_columns.hpp"
#include "image_lookup.hpp"

namespace anfe {
namespace {

/// A stated label decides, whatever threshold the tool used.
float log_odds_of(Label label, std::optional<double> p_female) {
  if (!p_female && label == Label::unknown) return not_classified;
  if (!p_female) return label == Label::female ? 1 : -1;
  const double p = std::clamp(*p_female, 1e-12, 1 - 1e-12);
  const auto log_odds = static_cast<float>(std::log(p / (1 - p)));
  if (label == Label::female) return std::max(log_odds, 1e-6F);
  if (label == Label::male) return std::min(log_odds, 0.0F);
  return log_odds;
}

std::optional<double> read_p_female(const CsvReader& rows, const AnswerColumns& columns) {
  if (means_nothing(rows.cell(columns.probability))) return std::nullopt;
  const double p = rows.number(columns.probability).value();
  if (p < 0 || p > 1)
    throw Error("{}: {} must lie between 0 and 1", rows.where(), rows.header()[*columns.probability]);
  return columns.of_male ? 1 - p : p;
}

Label read_label(const CsvReader& rows, const AnswerColumns& columns) {
  const std::string& cell = rows.cell(columns.label);
  if (parse_number(cell)) {
    throw Error("{}: '{}' in the column {} could mean either class; write female or male", rows.where(), cell,
                rows.header()[*columns.label]);
  }
  return parse_label(cell);
}

/// What a table says of the dataset's images.
struct Answers {
  std::vector<float> log_odds;
  bool all_have_probability = true;
  std::size_t matched = 0;
  std::size_t unmatched = 0;
  std::string first_unmatched;
  std::size_t contradicted = 0;
};

Answers read_answers(CsvReader& rows, const AnswerColumns& columns, const ImageLookup& lookup,
                     std::size_t images) {
  Answers table{.log_odds = std::vector<float>(images, not_classified)};
  const auto path = rows.column(path_column);
  std::vector<bool> answered(images);
  while (rows.next()) {
    const std::optional<double> p_female = read_p_female(rows, columns);
    const float log_odds = log_odds_of(read_label(rows, columns), p_female);
    const auto row = lookup.find(rows, rows.cell(path));
    if (!row) {
      if (table.unmatched++ == 0) table.first_unmatched = rows.cell(path);
      continue;
    }
    ++table.matched;
    if (std::isnan(log_odds)) continue;
    if (!p_female) table.all_have_probability = false;
    float& kept = table.log_odds[*row];
    if (!answered[*row]) {
      kept = log_odds;
    } else if (!std::isnan(kept) && label_of_score(kept) != label_of_score(log_odds)) {
      kept = not_classified;
      ++table.contradicted;
    }
    answered[*row] = true;
  }
  return table;
}

bool is_never_wrong(const std::vector<float>& log_odds, const std::vector<Sample>& samples) {
  for (std::size_t row = 0; row < samples.size(); ++row) {
    if (!std::isnan(log_odds[row]) && label_of_score(log_odds[row]) != samples[row].label) return false;
  }
  return true;
}

std::string in_words(const AnswerColumns& columns, const CsvReader& rows) {
  std::vector<std::string> names;
  for (const auto& column : {columns.label, columns.probability}) {
    if (column) names.push_back(rows.header()[*column]);
  }
  return (names.size() == 1 ? "the column " : "the columns ") + join(names, " and ");
}

}  // namespace

Scores read_other_tool(const fs::path& file, const std::vector<Sample>& samples) {
  const AnswerColumns columns = find_answer_columns(file);
  CsvReader rows(file, {path_column});
  Answers table = read_answers(rows, columns, ImageLookup(samples, file), samples.size());

  if (table.matched == 0 && table.unmatched > 0) {
    throw Error("{}: none of its rows is for an image of the dataset: it has {}, and the dataset {}", file,
                table.first_unmatched, samples.front().path);
  }
  const auto answers = std::ranges::count_if(table.log_odds, [](float value) { return !std::isnan(value); });
  if (answers == 0) {
    throw Error("{}: none of its rows gives female or male for an image of the dataset, in {}", file,
                in_words(columns, rows));
  }
  if (columns.may_be_truth && is_never_wrong(table.log_odds, samples)) {
    throw Error(
        "{}: {} repeats the dataset's labels, so it may be the truth; name the column of the tool's answers "
        "'prediction'",
        file, in_words(columns, rows));
  }
  note("{}: scoring {}, with an answer for {} of {}", file, in_words(columns, rows), answers,
       count_of(samples.size(), "image"));
  if (table.unmatched) {
    note("{}: passed over {} for images outside the dataset, such as {}", file,
         count_of(table.unmatched, "row"), table.first_unmatched);
  }
  if (table.contradicted)
    note("{}: {} with contradicting rows count as not classified", file,
         count_of(table.contradicted, "image"));

  std::string name = lower_case(file.stem().native());
  std::ranges::replace(name, '+', '-');
  if (name.starts_with("hf:")) name[2] = '-';  // or the method's key would be read as that of a hub model
  return {.method = {name, baseline_rule},
          .log_odds = std::move(table.log_odds),
          .calibrated = table.all_have_probability,
          .graded = table.all_have_probability};
}

}  // namespace anfe
