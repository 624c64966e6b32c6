#include "anfe/experiment/build.hpp"

#include "anfe/base/console.hpp"
#include "anfe/experiment/recipe.hpp"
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
  DatasetOptions parts;
  PipelineOptions pipeline;
  cli::add_datasets(command, datasets);
  command.add_output("-o,--output", output, OutputKind::model, "The model file")->required();
  const CLI::Option* sizes =
      cli::add_sizes(command, "--sizes", options.sizes, "Accepted faces a class; 'all' is always added");
  CLI::Option* classifier = command
                                .add_option("--classifier", options.classifier,
                                            "The default rule; mean and whitened are always stored")
                                ->type_name("NAME")
                                ->capture_default_str();
  command.add_path("--recipe", recipe_name, "Build what a recipe lists: one of anfe-compare's, or a file")
      ->type_name("NAME")
      ->excludes(classifier);
  command.add_integer("--repeats", options.repeats,
                      "Store this many shuffles, so that anfe-eval can show their spread", 1, 1000);
  command
      .add_path("--box-model", options.box_model,
                "Include this model, for use with detectors that give no landmarks")
      ->type_name("FILE");
  command.add_seed(options.seed);
  cli::add_part_options(command, parts);
  cli::add_pipeline_options(command, pipeline);

  return command.run({argv, argv + argc}, [&] {
    std::optional<Recipe> recipe;
    if (!recipe_name.empty()) {
      recipe = read_recipes({recipe_name.native()}, pipeline).front();
      pipeline = recipe->fill(pipeline);
      options.plan = recipe->plan;
      if (sizes->empty()) options.sizes = recipe->sizes;
    }
    Model model = build_model(datasets, parts, pipeline, options);
    if (recipe) model.settings["recipe"] = {{recipe->name, recipe->to_json()}};
    write_model(output, model);
    write_output(render(model_table(model), TableFormat::text));
  });
}
