#include "record_json.hpp"

#include "anfe/base/digest.hpp"
#include "anfe/base/json_list.hpp"
#include "anfe/classify/classifier.hpp"
#include "json_forms.hpp"

namespace anfe {

Json facts_of_image(const Results& results, std::size_t row) {
  const Sample& sample = results.samples[row];
  Json record = Json::object();
  record.get_ref<Json::object_t&>().reserve(16);  // it copies all its values whenever it grows
  set_path(record, sample.path);
  record["label"] = to_string(sample.label);
  if (!sample.person.empty()) record["person"] = sample.person;
  if (sample.fold) record["fold"] = *sample.fold;
  if (!sample.columns.empty()) record["groups"] = sample.columns;
  add_outcome(record, results.outcomes[row]);
  if (results.left_out[row] != LeftOut::no)
    record["left_out"] = name_in(left_out_names, results.left_out[row]);
  const Scores& main = results.scores_of(results.main);
  if (const float log_odds = main.log_odds[row]; !std::isnan(log_odds)) {
    record["prediction"] = to_string(label_of_score(log_odds));
    if (main.calibrated) record["p_female"] = rounded(probability_of(log_odds), 6);
  }
  if (results.map && results.map->faces[row]) record["map"] = *results.map->faces[row];
  for (const auto& [name, matrix] : results.embeddings) {
    if (results.outcomes[row].ok())
      record["embeddings"][name] = floats_to_json(Eigen::RowVectorXf(matrix.row(row)));
  }
  return record;
}

RecordWriter::RecordWriter(const Results& results) : results_(results) {
  std::map<std::string, std::size_t> position_of_embedder;
  for (const Scores& scores : results.scores) {
    keys_.push_back(scores.method.key());
    if (scores.distances.female.empty()) continue;
    const auto [position, is_new] =
        position_of_embedder.emplace(scores.method.embedder, with_distances_.size());
    if (is_new) with_distances_.emplace_back();
    with_distances_[position->second].push_back(&scores);
  }
}

std::string RecordWriter::text_of(std::size_t row) const {
  ObjectText record(facts_of_image(results_, row));
  if (results_.left_out[row] != LeftOut::no) return record.text();
  if (results_.outcomes[row].ok() && !with_distances_.empty()) record.add("distances", distances_of(row));
  ObjectText log_odds;
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    if (const float value = results_.scores[i].log_odds[row]; !std::isnan(value))
      log_odds.add(keys_[i], value);
  }
  if (!log_odds.empty()) record.add("log_odds", log_odds.text());
  return record.text();
}

std::string RecordWriter::distances_of(std::size_t row) const {
  ObjectText by_embedder;
  for (const std::vector<const Scores*>& of_embedder : with_distances_) {
    ObjectText by_size;
    for (const Scores* scores : of_embedder) {
      ObjectText by_label;
      for (const Label label : both_labels) by_label.add(to_string(label), scores->distances[label][row]);
      by_size.add(to_string(scores->method.size), by_label.text());
    }
    by_embedder.add(of_embedder.front()->method.embedder, by_size.text());
  }
  return by_embedder.text();
}

void read_record(const Json& record, Results& results) {
  Sample sample{.path = record.at("path"), .label = parse_label(record.at("label").get<std::string>())};
  if (sample.label == Label::unknown) throw Error("{} has no label", sample.path);
  const FieldReader field(record);
  field.optional("person", sample.person);
  field("fold", sample.fold);
  field.optional("groups", sample.columns);
  if (results.map) field("map", results.map->faces.emplace_back());
  results.samples.push_back(std::move(sample));
  results.outcomes.push_back(outcome_from_json(record));
  results.left_out.push_back(record.contains("left_out") ? NamedForm<left_out_names>::read(record["left_out"])
                                                         : LeftOut::no);
  const auto log_odds = record.find("log_odds");
  for (Scores& scores : results.scores)
    scores.log_odds.push_back(
        log_odds == record.end() ? not_classified : log_odds->value(scores.method.key(), not_classified));
}

}  // namespace anfe
