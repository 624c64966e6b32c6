
#include "anfe/anfe.hpp"
#include "anfe/dataset/column_choice.hpp"
#include "cli/face_options.hpp"
#include "cli/results_output.hpp"

int main(int argc, char** argv) {
  using namespace anfe;
  cli::Command command("anfe-compare",
                       "Trains and tests the methods of one or more recipes on the same folds.",
                       "anfe-compare faces --recipe anfe,bagging -o results.json --html report.html");
  std::vector<fs::path> datasets, test_datasets;
  std::string test_split;
  CompareOptions options;
  DatasetOptions dataset_options;
  PipelineOptions pipeline;
  cli::add_datasets(command, datasets);
  std::vector<fs::path> recipe_files;
  command.add_list("--recipe",
                   "Compare the methods of these recipes: anfe, fusion, bagging, synthetic, or a recipe "
                   "file. Default: the methods that anfe-build trains",
                   [&](const std::vector<std::string>& names) {
                     options.recipes = names;
                     std::ranges::transform(names, std::back_inserter(recipe_files), recipe_file);
                   });
  command.add_inputs(recipe_files);
  cli::ResultsOutput output(command);
  CLI::Option* folds = command.add_integer(
      "--folds", options.folds,
      fmt::format("Draw this many folds. Default: the dataset's own, or {}", default_folds), 2, 100);
  CLI::Option* test =
      command.add_paths("--test", test_datasets, "Train on all of DATASET, and test on this one")
          ->allow_extra_args(false)
          ->excludes(folds);
  command.add_option("--test-split", test_split, "Use only this split of the test set")
      ->type_name("NAME")
      ->needs(test);
  bool is_cross = false;
  CLI::Option* cross =
      command.add_flag("--cross", is_cross, "Train on each DATASET and test on each, and print the matrix")
          ->excludes(test);
  command.add_list("--names", options.names, "Give the datasets of --cross these names, in their order")
      ->needs(cross);
  command.add_integer("--epochs", options.epochs, "Train each network for at most this many epochs", 1,
                      100'000);
  command.add_flag("--all-pairs", options.all_pairs,
                   "Test every pair of methods, not just the best against the rest");
  command.add_flag("--shuffle-labels", options.shuffle_labels,
                   "Shuffle the labels, as a control in which every method should score at chance");
  command.add_flag("--keep-trained", options.keep_trained,
                   "Count test images that an embedder's network was trained on");
  command.add_seed(options.seed);
  cli::add_dataset_options(command, dataset_options);
  cli::add_pipeline_options(command, pipeline);
  command.get_option("--embedder")
      ->description(
          "Keep only the recipes' methods that these embedders allow. The recipe anfe takes any embedder");

  const auto run = [&] {
    if (is_cross) {
      std::vector<Source> sources;
      sources.reserve(datasets.size());
      for (const DatasetOptions& own : options_for_each_path(datasets, dataset_options))
        sources.emplace_back(datasets[sources.size()], own);
      return compare_across(sources, pipeline, options);
    }
    const std::vector<DatasetOptions> own = options_for_each({datasets, test_datasets}, dataset_options);
    if (!test_datasets.empty()) options.test.emplace(test_datasets, for_another_dataset(own[1], test_split));
    return compare({datasets, own[0]}, pipeline, options);
  };
  return command.run({argv, argv + argc}, [&] { output.write(run, pipeline.jobs); });
}
