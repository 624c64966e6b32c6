#include "anfe/results/results_file.hpp"

#include "anfe/base/json_list.hpp"
#include "anfe/base/output_files.hpp"
#include "json_forms.hpp"
#include "record_json.hpp"

namespace anfe {
namespace {

constexpr int results_format = 1;
constexpr std::string_view records_key = "images";

void summary_fields(auto& field, auto& results) {
  field("trained_on", results.trained_on);
  field("main", results.main);
  field("training_faces", results.training_faces);
  field("summary", results.summary);
}

void breakdown_fields(auto& field, auto& results) {
  field("groups", results.groups);
  field("worst_groups", results.worst_groups);
  field.unless_empty("degradations", results.degradations);
  field("occlusion", results.occlusion);
  field("map", results.map);
  field.unless_empty("times", results.times);
}

Json all_but_records(const Results& results) {
  FieldWriter field;
  field("format", results_format);
  field("settings", results.settings);
  field("omitted", results.omitted);
  field("skipped", count_statuses(results.outcomes));
  summary_fields(field, results);
  if (results.comparison()) {
    field("paired_tests", results.tests);
  } else {
    std::vector<OneFoldTest> tests(results.tests.size());
    std::ranges::transform(results.tests, tests.begin(),
                           [](const PairedTest& test) { return OneFoldTest{test}; });
    field("mcnemar", tests);
  }
  breakdown_fields(field, results);
  return std::move(field.object);
}

void read_all_but_records(const Json& json, Results& results) {
  check_format(json, results_format);
  if (!json.at(records_key).is_array()) throw Error("'{}' is not a list", records_key);
  const FieldReader field(json);
  field("settings", results.settings);
  field("omitted", results.omitted);
  summary_fields(field, results);
  if (results.comparison()) {
    field("paired_tests", results.tests);
  } else {
    std::vector<OneFoldTest> tests;
    field("mcnemar", tests);
    results.tests.assign(tests.begin(), tests.end());
  }
  breakdown_fields(field, results);
}

/// Without any image's yet.
std::vector<Scores> scores_of_rows(const std::vector<SummaryRow>& summary) {
  std::vector<Scores> scores;
  for (const SummaryRow& row : summary) {
    if (find_method(scores, row.method)) continue;
    scores.push_back({.method = row.method,
                      .calibrated = !std::isnan(row.metrics.calibration_error),
                      .graded = !std::isnan(row.metrics.auc),
                      .substitute = row.substitute});
  }
  return scores;
}

void check_occlusion(const Occlusion& occlusion) {
  const double squares = std::pow(occlusion.squares_a_side, 2);
  if (occlusion.squares_a_side < 1 || occlusion.changes.female.size() != squares ||
      occlusion.changes.male.size() != squares)
    throw Error("the occlusion's changes do not fill its grid");
}

void check_methods(const Results& results) {
  std::vector<Method> mentioned = {results.main};
  for (const PairedTest& test : results.tests) mentioned.insert(mentioned.end(), {test.first, test.second});
  for (const Method& method : mentioned) {
    const auto has_all_images = [&](const SummaryRow& row) {
      return row.method == method && row.test_size.is_all();
    };
    if (std::ranges::none_of(results.summary, has_all_images))
      throw Error("the summary lacks {}", method.key());
  }
  for (const SummaryRow& row : results.summary) {
    if (results.comparison() && !row.cross_validation) throw Error("{} has no folds", row.method.key());
    if (!results.is_cross_dataset()) continue;
    for (const std::string& name : {row.method.train_dataset, row.test_dataset}) {
      if (std::ranges::count(results.comparison()->cross, name) == 0)
        throw Error("the settings lack the dataset '{}'", name);
    }
  }
}

std::string not_valid(const fs::path& path) { return fmt::format("{}: not a valid results file", path); }

}  // namespace

void save_results(const fs::path& path, const Results& results, int jobs) {
  check_replaceable(path, OutputKind::results);
  // A record locates a face in a named file, and may hold its embedding.
  JsonListWriter file(path, Access::owner, all_but_records(results), records_key);
  const RecordWriter writer(results);
  constexpr std::size_t records_per_task = 256;
  std::size_t taken = 0;
  run_in_order(jobs, [&]() -> Task {
    const std::size_t first = taken, end = std::min(first + records_per_task, results.samples.size());
    if (first == end) return {};
    taken = end;
    return [&, first, end]() -> Delivery {
      std::vector<std::string> records;
      for (std::size_t row = first; row < end; ++row) records.push_back(writer.text_of(row));
      return [&file, records = std::move(records)] {
        for (const std::string& record : records) file.add(record);
      };
    };
  });
  file.commit();
}

Results load_results_without_images(const fs::path& path) {
  const Json json = read_json_without_items(path, records_key);
  Results results{.source = path};
  with_context(not_valid(path), [&] {
    read_all_but_records(json, results);
    check_methods(results);
    if (results.occlusion) check_occlusion(*results.occlusion);
    results.scores = scores_of_rows(results.summary);
  });
  return results;
}

Results load_results(const fs::path& path) {
  Results results = load_results_without_images(path);
  with_context(not_valid(path), [&] {
    for_each_json_item(path, records_key, [&](const Json& record) { read_record(record, results); });
  });
  return results;
}

}  // namespace anfe
