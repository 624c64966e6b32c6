#include "anfe/experiment/compare.hpp"

#include "anfe/experiment/recipe.hpp"
#include "cli/face_options.hpp"
#include "cli/results_output.hpp"

int main(int argc, char** argv) {
  using namespace anfe;
  cli::Command command("anfe-compare",
                       "Trains and tests the methods of one or more recipes on the same folds.",
                       "anfe-compare faces --recipe anfe,bagging -o results.json --html report.html");
  std::vector<fs::path> datasets;
  CompareOptions options;
  DatasetOptions parts;
  PipelineOptions pipeline;
  cli::add_datasets(command, datasets);
  std::vector<fs::path> recipe_files;
  command
      .add_list("--recipe", "anfe, fusion, bagging, synthetic, or a recipe file",
                [&](const std::vector<std::string>& names) {
                  options.recipes = names;
                  std::ranges::transform(names, std::back_inserter(recipe_files), recipe_file);
                })
      ->required();
  command.add_inputs(recipe_files);
  cli::ResultsOutput output(command);
  CLI::Option* folds = command.add_integer(
      "--folds", options.folds,
      fmt::format("Draw so many folds. Default: the dataset's own, or {}", default_folds), 2, 100);
  CLI::Option* test =
      command.add_paths("--test", options.test, "Train on all of DATASET, and test on this one")
          ->allow_extra_args(false)
          ->excludes(folds);
  command.add_option("--test-split", options.test_parts.split, "Use only this part of the test set")
      ->type_name("NAME")
      ->needs(test);
  command.add_integer("--epochs", options.epochs, "Train each network for at most so many", 1, 100'000);
  command.add_flag("--all-pairs", options.all_pairs,
                   "Test every pair of methods, not just the best against the rest");
  command.add_flag("--shuffle-labels", options.shuffle_labels,
                   "A control: every method should score at chance");
  command.add_seed(options.seed);
  cli::add_part_options(command, parts);
  cli::add_pipeline_options(command, pipeline);
  command.get_option("--embedder")->description("Keep only the recipes' rows that these embedders allow");

  return command.run({argv, argv + argc}, [&] {
    output.write(compare_recipes(datasets, parts, pipeline, options), pipeline.jobs);
  });
}
