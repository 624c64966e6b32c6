#include "anfe/experiment/summary.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "anfe/evaluate/curves.hpp"
#include "anfe/experiment/other_tools.hpp"

namespace anfe {
namespace {

Json bounds(Interval interval) {
  return std::isnan(interval.low + interval.high) ? Json() : Json{interval.low, interval.high};
}

Json method_fields(const Method& method) {
  return {{"embedder", method.embedder}, {"rule", method.rule}, {"train_size", to_string(method.size)}};
}

Json accuracy_fields(const Confusion& confusion) {
  return {{"images", confusion.images()},
          {"classified", confusion.classified()},
          {"classified_share", number_or_null(1.0 * confusion.classified() / confusion.images())},
          {"accuracy", number_or_null(confusion.accuracy())},
          {"accuracy_interval", bounds(confusion.accuracy_interval())},
          {"accuracy_all", number_or_null(confusion.accuracy_all())},
          {"balanced_accuracy", number_or_null(confusion.balanced_accuracy())},
          {"balanced_accuracy_interval", bounds(confusion.balanced_accuracy_interval())},
          {"balanced_accuracy_all", number_or_null(confusion.balanced_accuracy_all())},
          {"recall_female", number_or_null(confusion.recall(Label::female))},
          {"recall_male", number_or_null(confusion.recall(Label::male))}};
}

}  // namespace

Json summary_row(const Results& results, const Scores& scores, const Rows& rows, Size test_size) {
  const std::vector<Answer> answers = results.answers(scores, rows);
  const Confusion confusion = count_answers(answers);
  const Roc roc = scores.graded ? roc_of(answers) : Roc{{}, NAN, {NAN, NAN}};
  Json row = method_fields(scores.method);
  row["test_size"] = to_string(test_size);
  row.update(accuracy_fields(confusion));
  row.update({{"tp", confusion.right.female},
              {"fn", confusion.wrong.female},
              {"fp", confusion.wrong.male},
              {"tn", confusion.right.male},
              {"precision", number_or_null(confusion.precision())},
              {"recall", number_or_null(confusion.recall(Label::female))},
              {"f1", number_or_null(confusion.f1())},
              {"auc", number_or_null(roc.area)},
              {"auc_interval", bounds(roc.area_interval)},
              {"calibration_error",
               number_or_null(scores.calibrated ? calibration_error(reliability_of(answers)) : NAN)},
              {"substitute", scores.substitute}});
  return row;
}

void add_groups(Results& results) {
  Json groups = Json::array(), worst_groups = Json::array();
  for (const std::string& column : group_columns(results.samples)) {
    std::unordered_map<std::string, Rows> by_name;
    for (const std::size_t row : results.counted()) {
      const auto& columns = results.samples[row].columns;
      by_name[columns.contains(column) ? columns.at(column) : "(not given)"].push_back(row);
    }
    std::vector<std::pair<std::string, Rows>> members(by_name.begin(), by_name.end());
    std::ranges::sort(members, in_number_order, &std::pair<std::string, Rows>::first);
    Json worst;
    for (const Scores& scores : results.scores) {
      if (!is_headline(scores.method, results.main)) continue;
      for (const auto& [name, rows] : members) {
        const Confusion confusion = count_answers(results.answers(scores, rows));
        Json entry = {{"column", column}, {"group", name}};
        entry.update(method_fields(scores.method));
        entry.update(accuracy_fields(confusion));
        if (scores.method == results.main && confusion.classified() >= min_images_for_worst &&
            (worst.is_null() || entry["accuracy"] < worst["accuracy"])) {
          worst = entry;
        }
        groups.push_back(std::move(entry));
      }
    }
    if (!worst.is_null()) worst_groups.push_back(std::move(worst));
  }
  results.head["groups"] = std::move(groups);
  results.head["worst_groups"] = std::move(worst_groups);
}

std::vector<std::string> notes_on_swapped_labels(const Results& results) {
  if (results.head.at("settings").value("shuffled_labels", false)) return {};
  std::vector<std::string> notes;
  for (const Json& row : results.head.at("summary")) {
    const Method method = method_of(row);
    const Json& interval = row.at("balanced_accuracy_interval");
    if (row.at("test_size") != "all" || interval.is_null() || interval.at(1) >= 0.5) continue;
    if (method != results.main && method.rule != baseline_rule) continue;
    notes.push_back(
        fmt::format("{} is far below chance, so female and male are probably swapped, either in the test "
                    "set's labels or in {}.",
                    method.key(), method.rule == baseline_rule ? "its answers" : "the training set's"));
  }
  return notes;
}

Json mcnemar_row(const std::string& first, const std::string& second, const McNemar& test) {
  return {{"first", first},
          {"second", second},
          {"images", test.images},
          {"only_first_right", test.only_first_right},
          {"only_second_right", test.only_second_right},
          {"p", test.p}};
}

McNemar mcnemar_between(const Results& first, const Method& first_method, const Results& second,
                        const Method& second_method) {
  std::unordered_map<std::string, Rows> unpaired;
  const auto key = [](const Results& results, std::size_t row) {
    return results.outcomes[row].digest + to_string(results.samples[row].label);
  };
  for (const std::size_t row : second.counted() | std::views::reverse)
    unpaired[key(second, row)].push_back(row);
  Rows left, right;
  for (const std::size_t row : first.counted()) {
    Rows& partners = unpaired[key(first, row)];
    if (partners.empty()) continue;
    left.push_back(row);
    right.push_back(partners.back());
    partners.pop_back();
  }
  return mcnemar(first.answers(first.scores_of(first_method), left),
                 second.answers(second.scores_of(second_method), right));
}

Json times_to_json(const std::map<std::string, StageTime>& times) {
  Json json = Json::object();
  for (const auto& [stage, time] : times) {
    json[stage] = {
        {"count", time.count},
        {"seconds", rounded(time.seconds, 4)},
        {"milliseconds_each", rounded(1000 * time.seconds / std::max<std::size_t>(time.count, 1), 4)}};
  }
  return json;
}

}  // namespace anfe
