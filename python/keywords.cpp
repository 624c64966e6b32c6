#include "keywords.hpp"

#include "anfe/dataset/column_choice.hpp"
#include "inputs.hpp"

namespace anfe::python {
namespace {

template <typename T>
void convert(nb::handle value, T& target) {
  target = nb::cast<T>(value);
}

/// 200, or "all".
void convert(nb::handle value, SetSize& target) { target = parse_size(nb::str(value).c_str()); }

/// Takes a list, a single value, or names joined by commas.
template <typename T>
void convert(nb::handle value, std::vector<T>& target) {
  nb::object items = nb::borrow(value);
  if (nb::isinstance<nb::str>(value) && !std::is_same_v<T, fs::path>) {
    items = value.attr("split")(",");
  } else if (nb::isinstance<nb::str>(value) || !nb::isinstance<nb::iterable>(value)) {
    items = nb::make_tuple(value);
  }
  target.clear();
  for (const nb::handle item : items) convert(item, target.emplace_back());
}

template <typename T>
void convert(nb::handle value, std::optional<T>& target) {
  convert(value, target.emplace(T()));
}

}  // namespace

template <typename T>
void Keywords::take(const char* name, T& target) {
  const nb::object value = pop(name);
  if (value.is_none()) return;
  try {
    convert(value, target);
  } catch (const nb::cast_error&) {
    throw nb::type_error(fmt::format("`{}` cannot be {}", name, nb::repr(value).c_str()).c_str());
  }
}

template <typename T, typename Table>
void Keywords::take_choice(const char* name, T& target, const Table& names) {
  const auto value_of = [&](const std::string& choice) { return named(names, choice, name).value; };
  if constexpr (std::ranges::range<T>) {
    std::vector<std::string> choices;
    take(name, choices);
    std::ranges::transform(choices, std::back_inserter(target), value_of);
  } else {
    std::optional<std::string> choice;
    take(name, choice);
    if (choice) target = value_of(*choice);
  }
}

PipelineOptions Keywords::pipeline() {
  PipelineOptions options;
  take("detector", options.detectors);
  take("embedder", options.embedders);
  take_choice("faces", options.faces, face_selection_names);
  take("min_score", options.min_score);
  take("min_size", options.min_size);
  take("face_check", options.check_faces);
  take_choice("align", options.alignment, alignment_names);
  take("models", options.weights.folder);
  take("catalogue", options.weights.catalogues);
  take_choice("precision", options.precision, precision_names);
  take_choice("device", options.device, device_names);
  take("batch", options.batch);
  take("cache", options.cache);
  take("cache_limit", options.cache_limit);
  take("use_cache", options.use_cache);
  take("jobs", options.jobs);
  return options;
}

DatasetOptions Keywords::dataset() {
  DatasetOptions options;
  take("split", options.split);
  take("fold", options.fold);
  take_choice("person_numbers", options.person_numbers, person_numbers_names);
  take_choice("boxes", options.boxes, boxes_names);
  if (const nb::object columns = pop("columns"); !columns.is_none())
    options.columns = parse_column_choice(as_pairs(columns, "columns"));
  return options;
}

PredictOptions Keywords::prediction() {
  PredictOptions options;
  take("rule", options.rule);
  take("train_size", options.train_size);
  take("min_confidence", options.min_confidence);
  take("shortcut", options.shortcut);
  return options;
}

BuildOptions Keywords::building(const PipelineOptions& pipeline) {
  BuildOptions options;
  fs::path recipe;
  take("recipe", recipe);
  if (!recipe.empty()) {
    options.recipe = load_recipes({recipe.native()}, pipeline).front();
  } else {
    take("classifier", options.classifier);
  }
  take("sizes", options.sizes);
  take("seed", options.seed);
  take("repeats", options.repeats);
  take("box_model", options.box_model);
  return options;
}

EvaluationOptions Keywords::evaluation() {
  EvaluationOptions options;
  take("test_sizes", options.test_sizes);
  take("seed", options.seed);
  take("baseline", options.baselines);
  take("predictions", options.predictions);
  take_choice("degrade", options.degradations, degradation_names);
  take("occlusion", options.occlusion);
  take("keep_trained", options.keep_trained);
  return options;
}

CompareOptions Keywords::comparison() {
  CompareOptions options;
  take("recipe", options.recipes);
  take("folds", options.folds);
  take("epochs", options.epochs);
  take("all_pairs", options.all_pairs);
  take("shuffle_labels", options.shuffle_labels);
  take("keep_trained", options.keep_trained);
  take("seed", options.seed);
  return options;
}

ModelChoice Keywords::model(nb::handle chosen) {
  ModelChoice choice;
  if (nb::isinstance<Model>(chosen)) {
    choice = nb::cast<const Model&>(chosen);
  } else if (!chosen.is_none() && !nb::try_cast(chosen, choice.path)) {
    throw nb::type_error("`model` must be a Model, a path or 'fast'");
  }
  take("allow_unverified", choice.allow_unverified);
  return choice;
}

void Keywords::finish() const {
  if (left_.empty()) return;
  throw nb::type_error(
      fmt::format("unexpected keyword arguments: {}", nb::repr(left_.keys()).c_str()).c_str());
}

}  // namespace anfe::python
