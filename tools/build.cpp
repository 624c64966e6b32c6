
#include "anfe/anfe.hpp"
#include "anfe/base/console.hpp"
#include "anfe/report/summary_tables.hpp"
#include "cli/face_options.hpp"

int main(int argc, char** argv) {
  using namespace anfe;
  cli::Command command("anfe-build", "Averages each class's face embeddings, and writes a model.",
                       "anfe-build faces/train -o model.json --embedder dlib,dinov2 --sizes 100,200");
  std::vector<fs::path> datasets;
  fs::path output;
  fs::path recipe_name;
  BuildOptions options;
  DatasetOptions dataset_options;
  PipelineOptions pipeline;
  cli::add_datasets(command, datasets);
  command.add_output("-o,--output", output, OutputKind::model, "Write the model to this JSON file")
      ->required();
  cli::add_sizes(command, "--sizes", default_train_sizes,
                 "Train on this many accepted faces a class, and always on all",
                 [&](std::vector<SetSize> sizes) { options.sizes = std::move(sizes); });
  CLI::Option* classifier =
      command
          .add_option(
              "--classifier", options.classifier,
              "Train this classifier and make it the model's default; mean and whitened are always trained")
          ->type_name("NAME")
          ->capture_default_str();
  command
      .add_path("--recipe", recipe_name,
                "Train the heads and ensembles of this recipe: one of anfe-compare's, or a file")
      ->type_name("NAME")
      ->excludes(classifier);
  command.add_integer("--repeats", options.repeats,
                      "Train on this many shuffles of the faces, so that anfe-eval can show their spread", 1,
                      1000);
  command
      .add_path("--box-model", options.box_model,
                "Include this model, for use with detectors that give no landmarks")
      ->type_name("FILE");
  command.add_seed(options.seed);
  cli::add_dataset_options(command, dataset_options);
  cli::add_pipeline_options(command, pipeline);

  return command.run({argv, argv + argc}, [&] {
    if (!recipe_name.empty()) options.recipe = load_recipes({recipe_name.native()}, pipeline).front();
    const Model model = build({datasets, dataset_options}, pipeline, options);
    save_model(output, model);
    write_output(render(model_table(model), TableFormat::text));
  });
}
