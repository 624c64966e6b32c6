#include "anfe/anfe.hpp"
#include "cli/face_options.hpp"
#include "cli/results_output.hpp"

int main(int argc, char** argv) {
  using namespace anfe;
  cli::Command command("anfe-eval", "Tests every method of a model on labelled faces.",
                       "anfe-eval faces/test -m model.json -o results.json --html report.html");
  std::vector<fs::path> datasets;
  ModelChoice model;
  EvaluationOptions options;
  DatasetOptions dataset_options;
  PipelineOptions pipeline;
  cli::add_datasets(command, datasets);
  cli::add_model_options(command, model);
  command.get_option("--model")->description(
      "Use this file from anfe-build; 'fast', which is anfenet alone; or 'none', to score only "
      "--predictions. Default: the ready model");
  cli::ResultsOutput output(command);
  cli::add_sizes(command, "--test-sizes", options.test_sizes,
                 "Test on this many images a class, and always on all");
  command.add_list("--baseline", options.baselines, "Also score these gender classifiers from the catalogue");
  command
      .add_paths("--predictions", options.predictions,
                 "Also score another tool's answers, from a CSV file with a path and a label or p_female")
      ->allow_extra_args(false)
      ->type_name("FILE");
  command.add_flag("--keep-trained", options.keep_trained,
                   "Count images and persons that the model was trained on");
  command.add_flag("--with-embeddings", options.with_embeddings,
                   "Put each face's embeddings in the results file");
  const auto use_degradations = [&](const std::vector<std::string>& names) {
    for (const std::string& name : names)
      options.degradations.push_back(named(degradation_names, name, "degradation").value);
  };
  command.add_list("--degrade",
                   "Also score the images at four strengths of each of these degradations: " +
                       join(names_of(degradation_names)),
                   use_degradations);
  command.add_flag("--occlusion", options.occlusion,
                   "Also measure how much covering each part of a face changes the answer, for the report");
  command.add_seed(options.seed);
  cli::add_dataset_options(command, dataset_options);
  cli::add_pipeline_options(command, pipeline);

  return command.run({argv, argv + argc}, [&] {
    output.write([&] { return evaluate({datasets, dataset_options}, model, pipeline, options); },
                 pipeline.jobs);
  });
}
