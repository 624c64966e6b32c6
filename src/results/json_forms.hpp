#pragma once

#include "anfe/model/json_forms.hpp"
#include "anfe/results/results.hpp"

// How the figures and settings stand in a results file.
namespace anfe {

template <>
struct JsonForm<FoldSource> : NamedForm<fold_source_names> {};

template <>
struct JsonForm<Interval> {
  static Json write(Interval interval) {
    return std::isnan(interval.low + interval.high) ? Json() : Json{interval.low, interval.high};
  }
  static Interval read(const Json& json) {
    return json.is_null() ? Interval{NAN, NAN} : Interval{json.at(0), json.at(1)};
  }
};

void method_fields(auto& field, auto& method) {
  field("embedder", method.embedder);
  field("rule", method.rule);
  field("train_size", method.size);
  field.unless_empty("train_dataset", method.train_dataset);
}

template <>
struct JsonForm<Accuracy> {
  static void fields(auto& field, auto& figures) {
    field("images", figures.images);
    field("classified", figures.classified);
    field("classified_share", figures.classified_share);
    field("accuracy", figures.accuracy);
    field("accuracy_interval", figures.accuracy_interval);
    field("accuracy_all", figures.accuracy_all);
    field("balanced_accuracy", figures.balanced_accuracy);
    field("balanced_accuracy_interval", figures.balanced_accuracy_interval);
    field("balanced_accuracy_all", figures.balanced_accuracy_all);
    field("recall_female", figures.recall_female);
    field("recall_male", figures.recall_male);
  }
};

template <>
struct JsonForm<Metrics> {
  static void fields(auto& field, auto& metrics) {
    JsonForm<Accuracy>::fields(field, metrics);
    field("tp", metrics.tp);
    field("fn", metrics.fn);
    field("fp", metrics.fp);
    field("tn", metrics.tn);
    field("precision", metrics.precision);
    field("recall", metrics.recall);
    field("f1", metrics.f1);
    field("auc", metrics.auc);
    field("auc_interval", metrics.auc_interval);
    field("calibration_error", metrics.calibration_error);
  }
};

template <>
struct JsonForm<FoldRow> {
  static void fields(auto& field, auto& fold) {
    field("images", fold.metrics.images);
    field("classified", fold.metrics.classified);
    for (const auto& [name, rate] : fold_rates) field.optional(std::string(name).c_str(), fold.metrics.*rate);
    field("training_seconds", fold.training.seconds);
    field.unless_empty("training", fold.training.report);
  }
};

template <>
struct JsonForm<CrossValidation> {
  static void fields(auto& field, auto& validation) {
    field("accuracy_sd", validation.accuracy_sd);
    field("f1_sd", validation.f1_sd);
    field("auc_sd", validation.auc_sd);
    field("training_seconds", validation.training_seconds);
    field("milliseconds_a_face", validation.milliseconds_a_face);
    field("folds", validation.folds);
  }
};

template <>
struct JsonForm<Repeats> {
  static void fields(auto& field, auto& repeats) {
    field("accuracy_mean", repeats.accuracy_mean);
    field("accuracy_sd", repeats.accuracy_sd);
    field("accuracies", repeats.accuracies);
  }
};

template <>
struct JsonForm<SummaryRow> {
  static void fields(auto& field, auto& row) {
    field.unless_empty("recipe", row.recipe);
    method_fields(field, row.method);
    field.unless_empty("test_dataset", row.test_dataset);
    field("test_size", row.test_size);
    field.include(row.metrics);
    field("substitute", row.substitute);
    field("repeats", row.repeats);
    field.include(row.cross_validation, "folds");
  }
};

template <>
struct JsonForm<Degradation> : NamedForm<degradation_names> {};

template <>
struct JsonForm<DegradationRow::CleanLandmarks> {
  static void fields(auto& field, auto& part) {
    field.include(part.figures);
    field("p_against_clean", part.p_against_clean);
  }
};

template <>
struct JsonForm<DegradationRow> {
  static void fields(auto& field, auto& row) {
    field("kind", row.kind);
    field("strength", row.strength);
    field.include(row.summary);
    field("p_against_clean", row.p_against_clean);
    field("clean_landmarks", row.clean_landmarks);
  }
};

template <typename T>
struct JsonForm<PerLabel<T>> {
  static void fields(auto& field, auto& values) {
    field("female", values.female);
    field("male", values.male);
  }
};

template <>
struct JsonForm<Occlusion> {
  static void fields(auto& field, auto& occlusion) {
    field("squares_a_side", occlusion.squares_a_side);
    field("faces", occlusion.faces);
    field("changes", occlusion.changes);
  }
};

/// The faces' points stand in their records.
template <>
struct JsonForm<EmbeddingMap> {
  static void fields(auto& field, auto& map) {
    field("method", map.method);
    field("averages", map.averages);
  }
};

template <>
struct JsonForm<GroupRow> {
  static void fields(auto& field, auto& row) {
    field("column", row.column);
    field("group", row.group);
    method_fields(field, row.method);
    field.include(row.figures);
  }
};

/// As a comparison stores it.
template <>
struct JsonForm<PairedTest> {
  static void fields(auto& field, auto& test) {
    field("first", test.first);
    field("second", test.second);
    field("images", test.mcnemar.images);
    field("difference", test.difference);
    field("differences", test.differences);
    field("t", test.t);
    field("p", test.p.t_test);
    field("p_overlap", test.p.overlap);
    field("p_mcnemar", test.p.mcnemar);
    field("p_holm", test.holm.t_test);
    field("p_overlap_holm", test.holm.overlap);
    field("p_mcnemar_holm", test.holm.mcnemar);
  }
};

/// A paired test as an evaluation stores it: with one fold, there is only McNemar's.
struct OneFoldTest : PairedTest {};

template <>
struct JsonForm<OneFoldTest> {
  static void fields(auto& field, auto& test) {
    field("first", test.first);
    field("second", test.second);
    field("images", test.mcnemar.images);
    field("only_first_right", test.mcnemar.only_first_right);
    field("only_second_right", test.mcnemar.only_second_right);
    field("p", test.p.mcnemar);
  }
};

template <>
struct JsonForm<OverlapCounts> {
  static void fields(auto& field, auto& counts) {
    field("left_out", counts.left_out);
    field("images", counts.images);
    field("further_images_of_persons", counts.further_images_of_persons);
    field("persons", counts.persons);
    field("images_known", counts.images_known);
    field.optional("copies_known", counts.copies_known);
    field("persons_known", counts.persons_known);
  }
};

template <>
struct JsonForm<EvaluationSettings> {
  static void fields(auto& field, auto& settings) {
    field.include(settings.embedding);
    field("model", settings.model);
    field.unless_empty("unavailable", settings.unavailable);
    field("model_settings", settings.model_settings);
    field.by_name("embedders", settings.embedders);
    field("seed", settings.seed);
    field("version", settings.version);
  }
};

/// The detectors and the alignment that were used take the place of the recipe's own.
template <>
struct JsonForm<RecipeSettings> {
  static void fields(auto& field, auto& settings) {
    field.include(settings.recipe);
    field.include(settings.embedding);
    field.by_name("embedders", settings.embedders);
  }
};

template <>
struct JsonForm<ComparisonSettings> {
  static void fields(auto& field, auto& settings) {
    field("datasets", settings.datasets);
    field.unless_empty("split", settings.split);
    field("fold", settings.fold);
    field("precision", settings.precision);
    field("device", settings.device);
    field.by_name("detector_weights", settings.detector_weights);
    field.by_name("recipes", settings.recipes);
    field.unless_empty("test_datasets", settings.test_datasets);
    field.unless_empty("test_split", settings.test_split);
    field.unless_empty("cross", settings.cross);
    field("folds", settings.folds);
    field("folds_from", settings.folds_from);
    field("shuffled_labels", settings.shuffled_labels);
    field.unless("keep_trained", settings.keep_trained, false);
    field("seed", settings.seed);
    field("version", settings.version);
  }
};

/// The file does not name its kind; only a comparison has recipes.
template <>
struct JsonForm<RunSettings> {
  static Json write(const RunSettings& settings) {
    return std::visit([](const auto& held) { return as_json(held); }, settings);
  }
  static RunSettings read(const Json& json) {
    if (json.contains("recipes")) return json_as<ComparisonSettings>(json);
    return json_as<EvaluationSettings>(json);
  }
};

}  // namespace anfe
