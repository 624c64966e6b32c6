#include "anfe/experiment/other_tools.hpp"

#include <algorithm>
#include <unordered_map>

#include "anfe/base/console.hpp"
#include "anfe/dataset/manifest.hpp"
#include "anfe/evaluate/metrics.hpp"

namespace anfe {
namespace {

const ColumnNames prediction_column = {"prediction",
                                       "predicted",
                                       "predicted_label",
                                       "predicted_gender",
                                       "dominant_gender",
                                       "pred",
                                       "label",
                                       "gender",
                                       "sex",
                                       "class"};
const ColumnNames probability_column = {"p_female", "prob_female", "female_probability"};

/// Finds the image that shares the longest ending with a path, which may come from another machine.
class ImageLookup {
 public:
  explicit ImageLookup(const std::vector<Sample>& samples) {
    const fs::path here = fs::current_path();
    for (std::size_t row = 0; row < samples.size(); ++row) {
      const std::string path = (here / samples[row].path).lexically_normal();
      for (std::size_t slash = path.find('/'); slash != std::string::npos;
           slash = path.find('/', slash + 1)) {
        const auto [entry, is_new] = by_ending_.emplace(path.substr(slash + 1), row);
        if (!is_new) entry->second = several;
      }
    }
  }

  std::optional<std::size_t> find(const CsvReader& rows, const std::string& given,
                                  const std::string& beside_table) const {
    std::string path = given;
    std::ranges::replace(path, '\\', '/');
    path = "/" + fs::path(path).lexically_normal().relative_path().native();
    if (const auto exact = by_ending_.find(fs::absolute(beside_table).lexically_normal().relative_path());
        exact != by_ending_.end() && exact->second != several) {
      return exact->second;
    }
    for (std::size_t slash = 0; slash != std::string::npos; slash = path.find('/', slash + 1)) {
      const auto entry = by_ending_.find(path.substr(slash + 1));
      if (entry == by_ending_.end()) continue;
      // With only the name in common, a path that has folders is another image: train/1.jpg is not val/1.jpg.
      if (slash > 0 && slash == path.rfind('/')) return std::nullopt;
      if (entry->second == several)
        throw Error("{}: '{}' fits several images; give its folders too", rows.where(), given);
      return entry->second;
    }
    return std::nullopt;
  }

 private:
  static constexpr std::size_t several = SIZE_MAX;
  std::unordered_map<std::string, std::size_t> by_ending_;
};

/// A stated label decides, whatever threshold the tool used.
float log_odds_of(Label label, std::optional<double> p_female) {
  if (!p_female) return label == Label::unknown ? not_classified : label == Label::female ? 1.0F : -1.0F;
  const double p = std::clamp(*p_female, 1e-12, 1 - 1e-12);
  const auto log_odds = static_cast<float>(std::log(p / (1 - p)));
  return label == Label::female ? std::max(log_odds, 1e-6F)
         : label == Label::male ? std::min(log_odds, 0.0F)
                                : log_odds;
}

}  // namespace

Scores read_other_tool(const fs::path& file, const std::vector<Sample>& samples) {
  CsvReader rows(file, {path_column});
  const auto path = rows.column(path_column), probability = rows.column(probability_column);
  // Beside a probability, a column named `label` may as well hold the truth.
  const auto label =
      rows.column(probability ? ColumnNames(prediction_column.begin(), prediction_column.begin() + 6)
                              : prediction_column);
  if (!label && !probability) throw Error("{}: it needs a column named prediction, label or p_female", file);

  std::string name = lower_case(file.stem().native());
  std::ranges::replace(name, '+', '-');
  Scores scores{{name, baseline_rule},
                std::vector<float>(samples.size(), not_classified),
                probability.has_value(),
                probability.has_value()};
  const ImageLookup lookup(samples);
  const TablePaths paths(file.parent_path());
  std::vector<bool> listed(samples.size());
  std::size_t unmatched = 0, contradicted = 0;
  while (rows.next()) {
    const auto p_female = rows.number(probability);
    if (p_female && (*p_female < 0 || *p_female > 1))
      throw Error("{}: p_female must lie between 0 and 1", rows.where());
    if (parse_number(rows.cell(label))) {
      throw Error("{}: the label '{}' could mean either class; write female or male", rows.where(),
                  rows.cell(label));
    }
    const auto row = lookup.find(rows, rows.cell(path), paths.from_cell(rows.cell(path)));
    if (!row) {
      ++unmatched;
      continue;
    }
    const float log_odds = log_odds_of(parse_label(rows.cell(label)), p_female);
    float& kept = scores.log_odds[*row];
    if (!listed[*row]) {
      kept = log_odds;
    } else if (!std::isnan(kept) && !std::isnan(log_odds) &&
               label_of_score(kept) != label_of_score(log_odds)) {
      kept = not_classified;
      ++contradicted;
    }
    listed[*row] = true;
  }
  if (std::ranges::all_of(scores.log_odds, [](float value) { return std::isnan(value); })) {
    throw Error("{}: none of its rows gives female or male for an image of the dataset", file);
  }
  if (unmatched) note("{}: passed over {} for images outside the dataset", file, count_of(unmatched, "row"));
  if (contradicted)
    note("{}: {} with contradicting rows count as not classified", file, count_of(contradicted, "image"));
  return scores;
}

}  // namespace anfe
