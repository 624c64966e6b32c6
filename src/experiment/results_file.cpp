// The results file; docs/formats.md describes it.
#include <algorithm>

#include "anfe/base/json_list.hpp"
#include "anfe/experiment/results.hpp"

namespace anfe {
namespace {

/// Writes the records. The many numbers are formatted directly, which is several times as fast as through
/// JSON.
class RecordWriter {
 public:
  explicit RecordWriter(const Results& results) : results_(results), main_(results.scores_of(results.main)) {
    std::string embedder;
    for (const Scores& scores : results.scores) {
      score_keys_.push_back(to_text(scores.method.key()));
      if (scores.distances.female.empty()) continue;
      const std::string size = fmt::format(R"("{}":)", to_string(scores.method.size));
      const bool same = std::exchange(embedder, scores.method.embedder) == scores.method.embedder;
      distances_.emplace_back(
          &scores, same ? "," + size : (distances_.empty() ? "" : "},") + to_text(embedder) + ":{" + size);
    }
  }

  std::string record(std::size_t row) const {
    std::string text = to_text(facts(row));
    if (!results_.left_out[row].empty()) return text;
    text.pop_back();
    const auto out = std::back_inserter(text);
    if (results_.outcomes[row].ok() && !distances_.empty()) {
      text += R"(,"distances":{)";
      for (const auto& [scores, opening] : distances_) {
        fmt::format_to(out, R"({}{{"female":{},"male":{}}})", opening, number(scores->distances.female[row]),
                       number(scores->distances.male[row]));
      }
      text += "}}";
    }
    const char* opening = R"(,"log_odds":{)";
    bool any = false;
    for (std::size_t i = 0; i < score_keys_.size(); ++i) {
      const float log_odds = results_.scores[i].log_odds[row];
      if (!std::isnan(log_odds))
        fmt::format_to(out, "{}{}:{}", std::exchange(any, true) ? "," : opening, score_keys_[i],
                       number(log_odds));
    }
    return text + (any ? "}}" : "}");
  }

 private:
  static std::string number(float value) { return std::isfinite(value) ? fmt::to_string(value) : "null"; }

  Json facts(std::size_t row) const {
    const Sample& sample = results_.samples[row];
    Json record = Json::object();
    record.get_ref<Json::object_t&>().reserve(16);
    set_path(record, sample.path);
    record["label"] = to_string(sample.label);
    if (!sample.person.empty()) record["person"] = sample.person;
    if (sample.fold) record["fold"] = *sample.fold;
    if (!sample.columns.empty()) record["groups"] = sample.columns;
    add_outcome(record, results_.outcomes[row]);
    if (!results_.left_out[row].empty()) record["left_out"] = results_.left_out[row];
    if (const float log_odds = main_.log_odds[row]; !std::isnan(log_odds)) {
      record["prediction"] = to_string(label_of_score(log_odds));
      if (main_.calibrated) record["p_female"] = rounded(probability_of(log_odds), 6);
    }
    for (const auto& [name, matrix] : results_.embeddings) {
      if (results_.outcomes[row].ok())
        record["embeddings"][name] = floats_to_json(Eigen::RowVectorXf(matrix.row(row)));
    }
    return record;
  }

  const Results& results_;
  const Scores& main_;
  std::vector<std::string> score_keys_;
  std::vector<std::pair<const Scores*, std::string>> distances_;  // with the text that goes before each
};

void read_record(const Json& record, Results& results) {
  Sample sample{.path = record.at("path"), .label = parse_label(record.at("label").get<std::string>())};
  if (sample.label == Label::unknown) throw Error("{} has no label", sample.path);
  results.samples.push_back(std::move(sample));
  results.outcomes.push_back(outcome_from_json(record));
  const std::string left_out = record.value("left_out", "");
  results.left_out.push_back(left_out.empty()                ? ""
                             : left_out == trained_on_person ? trained_on_person
                                                             : trained_on_image);
  const auto log_odds = record.find("log_odds");
  for (Scores& scores : results.scores) {
    scores.log_odds.push_back(
        log_odds == record.end() ? not_classified : log_odds->value(scores.method.key(), not_classified));
  }
}

}  // namespace

void write_results(const fs::path& path, const Results& results, int jobs) {
  // A record locates a face in a named file, and may hold its embedding.
  AtomicFile file(path, Access::owner);
  std::string head = to_indented_text(results.head);
  head.erase(head.rfind("\n}"));
  file.write(head + ",\n  \"images\": [");

  const RecordWriter writer(results);
  constexpr std::size_t records_per_task = 256;
  std::size_t next = 0;
  run_in_order(jobs, [&]() -> Task {
    if (next >= results.samples.size()) return {};
    return [&, first = std::exchange(next, next + records_per_task)]() -> Delivery {
      std::string text;
      for (std::size_t row = first; row < std::min(first + records_per_task, results.samples.size()); ++row) {
        text += (row == 0 ? "\n    " : ",\n    ") + writer.record(row);
      }
      return [&file, text = std::move(text)] { file.write(text); };
    };
  });
  file.write("\n  ]\n}\n");
  file.commit();
}

Results read_results(const fs::path& path) {
  Results results{.source = path, .head = read_json_without_items(path, "images")};
  with_context(fmt::format("{}: not a valid results file", path), [&] {
    Json& json = results.head;
    check_format(json);
    (void)json.at("images").get_ref<const Json::array_t&>();
    json.erase("images");
    for (const Json& row : json.at("summary")) {
      const Method method = method_of(row);
      if (std::ranges::count(results.scores, method, &Scores::method) > 0) continue;
      results.scores.push_back({method,
                                {},
                                !row.at("calibration_error").is_null(),
                                !row.at("auc").is_null(),
                                row.at("substitute")});
    }
    results.main = results.scores_of(parse_method(json.at("main").get<std::string>())).method;
    (void)json.at("settings").get_ref<const Json::object_t&>();
    for_each_json_item(path, "images", [&](const Json& record) { read_record(record, results); });
  });
  return results;
}

}  // namespace anfe
