#include "anfe/experiment/evaluation.hpp"
#include "cli/face_options.hpp"
#include "cli/results_output.hpp"

int main(int argc, char** argv) {
  using namespace anfe;
  cli::Command command("anfe-eval", "Tests every rule of a model on labelled faces.",
                       "anfe-eval faces/test -m model.json -o results.json --html report.html");
  std::vector<fs::path> datasets;
  EvaluationOptions options;
  DatasetOptions parts;
  PipelineOptions pipeline;
  cli::add_datasets(command, datasets);
  cli::add_model_options(command, options.model);
  cli::ResultsOutput output(command);
  cli::add_sizes(command, "--test-sizes", options.test_sizes, "Images a class; 'all' is always added");
  command.add_list("--baseline", options.baselines, "Also score these gender classifiers from the catalogue");
  command
      .add_paths("--predictions", options.predictions,
                 "Also score another tool's CSV of path and label or p_female")
      ->allow_extra_args(false)
      ->type_name("FILE");
  command.add_flag("--keep-trained", options.keep_trained,
                   "Count images and persons that the model was trained on");
  command.add_flag("--with-embeddings", options.with_embeddings,
                   "Put each face's embeddings in the results file");
  command.add_seed(options.seed);
  cli::add_part_options(command, parts);
  cli::add_pipeline_options(command, pipeline);

  return command.run({argv, argv + argc}, [&] {
    output.write(evaluate_model(datasets, parts, pipeline, options), pipeline.jobs);
  });
}
