// The rows, records and settings of a results file as plain values.
#include "anfe/results/results_file.hpp"
#include "json_forms.hpp"
#include "record_json.hpp"

namespace anfe {
namespace {

void add_interval(const std::string& name, const Json& interval, Fields& fields) {
  fields.push_back({name + "_low", interval.is_null() ? Value() : plain_value(interval[0])});
  fields.push_back({name + "_high", interval.is_null() ? Value() : plain_value(interval[1])});
}

Fields fields_of_row(const Json& row) {
  Fields fields;
  for (const auto& [name, value] : row.items()) {
    if (name.ends_with("_interval")) {
      add_interval(name, value, fields);
    } else if (name == "repeats") {
      for (const std::string figure : {"accuracy_mean", "accuracy_sd"})
        fields.push_back({"repeats_" + figure, plain_value(value[figure])});
    } else if (name == "clean_landmarks") {
      for (Field& field : fields_of_row(value))
        fields.push_back({name + "_" + field.name, std::move(field.value)});
    } else if (!value.is_structured()) {
      fields.push_back({name, plain_value(value)});
    }
  }
  return fields;
}

void add_nested(const std::string& prefix, const Json& object, Fields& fields) {
  for (const auto& [name, value] : object.items()) {
    if (value.is_object()) {
      add_nested(prefix + name + ".", value, fields);
    } else {
      fields.push_back({prefix + name, plain_value(value)});
    }
  }
}

}  // namespace

Fields fields_of(const SummaryRow& row) { return fields_of_row(as_json(row)); }
Fields fields_of(const GroupRow& row) { return fields_of_row(as_json(row)); }

Fields fields_of(const DegradationRow& row) { return fields_of_row(as_json(row)); }

Fields fields_of(const RunSettings& settings) {
  Fields fields;
  add_nested("", as_json(settings), fields);
  return fields;
}

Fields fields_of_image(const Results& results, std::size_t row) {
  const Json facts = facts_of_image(results, row);
  Fields fields = fields_of_row(facts);
  for (const auto& [column, value] : results.samples[row].columns)
    fields.push_back({facts.contains(column) ? "groups." + column : column, value});
  for (const Scores& scores : results.scores)
    fields.push_back({scores.method.key(), plain_value(as_json<double>(scores.log_odds[row]))});
  return fields;
}

}  // namespace anfe
