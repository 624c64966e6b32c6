// The module `anfe._core`. Its documentation and types are in anfe/_core.pyi.
#include <nanobind/stl/vector.h>

#include "inputs.hpp"
#include "outputs.hpp"
#include "without_gil.hpp"

namespace anfe::python {
namespace {

using namespace nb::literals;

/// `payload` is the Python class to raise.
template <typename Exception>
void translate(const std::exception_ptr& thrown, void* payload) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Exception& error) {
    PyErr_SetString(static_cast<PyObject*>(payload), printable(error.what()).c_str());
  }
}

void bind_messages() {
  const nb::module_ records = nb::module_::import_("anfe._records");
  nb::register_exception_translator(translate<Error>, records.attr("Error").ptr());
  nb::register_exception_translator(translate<UsageError>, records.attr("UsageError").ptr());

  const auto log_as = [](const char* level) {
    return [level](std::string_view message) {
      const nb::gil_scoped_acquire gil;
      nb::module_::import_("logging").attr("getLogger")("anfe").attr(level)("%s", printable(message));
    };
  };
  set_listener({.on_note = log_as("info"), .on_warning = log_as("warning")});
}

void make_predictor(Predictor* self, nb::handle model, const nb::kwargs& given) {
  Keywords keywords(given);
  const ModelChoice choice = keywords.model(model);
  const PipelineOptions pipeline = keywords.pipeline();
  const PredictOptions options = keywords.prediction();
  keywords.finish();
  new (self) Predictor(without_gil([&] { return Predictor(choice, pipeline, options); }));
}

nb::object predict(const Predictor& predictor, nb::handle image) {
  if (const std::optional<fs::path> path = as_path(image))
    return to_python(without_gil([&] { return predictor.predict(*path); }));
  const cv::Mat pixels = as_pixels(image);
  return to_python(without_gil([&] { return predictor.predict(pixels); }));
}

std::vector<Prediction> predictions_for(const Predictor& predictor, nb::handle images) {
  const std::vector<fs::path> paths = as_paths(images);
  return without_gil([&] { return predictor.predict_all(paths); });
}

nb::list predict_all(const Predictor& predictor, nb::handle images) {
  return list_of(predictions_for(predictor, images), std::identity());
}

nb::list predict_table(const Predictor& predictor, nb::handle images) {
  nb::list rows;
  for (const Prediction& prediction : predictions_for(predictor, images))
    rows.extend(list_of(rows_of(prediction), std::identity()));
  return rows;
}

void bind_predictor(nb::module_& module) {
  nb::class_<Predictor>(module, "Predictor")
      .def("__init__", make_predictor, "model"_a.none() = nb::none(), "options"_a)
      .def("predict", predict, "image"_a)
      .def("predict_all", predict_all, "paths"_a)
      .def("table", predict_table, "paths"_a)
      .def_prop_ro("unavailable", &Predictor::unavailable);
}

EmbeddedDataset embed_faces(nb::handle faces, nb::handle labels, nb::handle persons,
                            const nb::kwargs& given) {
  Keywords keywords(given);
  DatasetOptions dataset = keywords.dataset();
  dataset.keep_unlabelled = true;
  const PipelineOptions pipeline = keywords.pipeline();
  keywords.finish();
  const Source source = as_source(faces, labels, persons, dataset);
  return without_gil([&] { return embed(source, pipeline); });
}

void bind_embeddings(nb::module_& module) {
  const auto array_of = [](const EmbeddedDataset& embedded, const std::string& embedder) {
    const Rows rows = embedded.accepted();
    const std::string& name = named(embedded.embedders, embedder, "embedder").name;
    return to_python(select_vectors(embedded.matrices, name, rows).gather(0, rows.size()));
  };
  const auto records_of = [](Rows (EmbeddedDataset::*rows)() const) {
    return [rows](const EmbeddedDataset& embedded) {
      return list_of((embedded.*rows)(), [&](std::size_t row) { return embedded.fields_of_image(row); });
    };
  };
  nb::class_<EmbeddedDataset>(module, "Embeddings")
      .def("__getitem__", array_of, "embedder"_a)
      .def_prop_ro("embedders", [](const EmbeddedDataset& embedded) { return names_of(embedded.embedders); })
      .def_prop_ro("index", records_of(&EmbeddedDataset::accepted))
      .def_prop_ro("skipped", records_of(&EmbeddedDataset::skipped));
  module.def("embed", embed_faces, "source"_a, "labels"_a.none() = nb::none(),
             "persons"_a.none() = nb::none(), "options"_a);
}

Model build_model(nb::handle faces, nb::handle labels, nb::handle persons, const nb::kwargs& given) {
  Keywords keywords(given);
  const Source source = as_source(faces, labels, persons, keywords.dataset());
  const PipelineOptions pipeline = keywords.pipeline();
  const BuildOptions options = keywords.building(pipeline);
  keywords.finish();
  return without_gil([&] { return build(source, pipeline, options); });
}

void bind_model(nb::module_& module) {
  const auto save = [](const Model& model, const fs::path& path) {
    without_gil([&] { save_model(path, model); });
  };
  const auto load = [](const fs::path& path) { return without_gil([&] { return load_model(path); }); };
  nb::class_<Model>(module, "Model")
      .def("save", save, "path"_a)
      .def_prop_ro("embedders", [](const Model& model) { return names_of(model.embedders); })
      .def_prop_ro("methods", [](const Model& model) {
        return list_of(model.methods.methods(), std::mem_fn(&Method::key));
      });
  module.def("load_model", load, "path"_a);
  module.def("build", build_model, "source"_a, "labels"_a.none() = nb::none(),
             "persons"_a.none() = nb::none(), "options"_a);
}

Results evaluate_model(nb::handle faces, nb::handle model, nb::handle labels, nb::handle persons,
                       const nb::kwargs& given) {
  Keywords keywords(given);
  const Source source = as_source(faces, labels, persons, keywords.dataset());
  const ModelChoice choice = keywords.model(model);
  const PipelineOptions pipeline = keywords.pipeline();
  const EvaluationOptions options = keywords.evaluation();
  keywords.finish();
  return without_gil([&] { return evaluate(source, choice, pipeline, options); });
}

Results compare_recipes(nb::handle faces, nb::handle labels, nb::handle persons, const nb::kwargs& given) {
  Keywords keywords(given);
  const Source source = as_source(faces, labels, persons, keywords.dataset());
  const PipelineOptions pipeline = keywords.pipeline();
  const CompareOptions options = keywords.comparison();
  keywords.finish();
  return without_gil([&] { return compare(source, pipeline, options); });
}

void bind_results(nb::module_& module) {
  const auto save = [](const Results& results, const fs::path& path) {
    without_gil([&] { save_results(path, results); });
  };
  const auto fields = [](const auto& row) { return fields_of(row); };
  const auto images = [](const Results& results) {
    return list_of(all_rows(results.samples.size()),
                   [&](std::size_t row) { return fields_of_image(results, row); });
  };
  nb::class_<Results>(module, "Results")
      .def("save", save, "path"_a)
      .def_prop_ro("main",
                   [](const Results& results) { return to_python(fields_of(results.row_of(results.main))); })
      .def_prop_ro("summary", [=](const Results& results) { return list_of(results.summary, fields); })
      .def_prop_ro("groups", [=](const Results& results) { return list_of(results.groups, fields); })
      .def_prop_ro("degradations",
                   [=](const Results& results) { return list_of(results.degradations, fields); })
      .def_prop_ro("images", images)
      .def_prop_ro("settings", [](const Results& results) { return to_python(fields_of(results.settings)); });
  module.def("evaluate", evaluate_model, "source"_a, "model"_a.none() = nb::none(),
             "labels"_a.none() = nb::none(), "persons"_a.none() = nb::none(), "options"_a);
  module.def("compare", compare_recipes, "source"_a, "labels"_a.none() = nb::none(),
             "persons"_a.none() = nb::none(), "options"_a);
}

}  // namespace

}  // namespace anfe::python

NB_MODULE(_core, module) {  // NOLINT: the names and parameters are nanobind's
  using namespace anfe::python;
  module.attr("__version__") = ANFE_VERSION;
  bind_messages();
  bind_predictor(module);
  bind_embeddings(module);
  bind_model(module);
  bind_results(module);
}
