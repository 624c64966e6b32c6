#include "anfe/anfe.hpp"
#include "anfe/base/console.hpp"
#include "anfe/curate/average.hpp"
#include "anfe/curate/clean.hpp"
#include "anfe/curate/generate.hpp"
#include "anfe/curate/review_page.hpp"
#include "anfe/report/dataset_tables.hpp"
#include "cli/face_options.hpp"

namespace anfe::cli {
namespace {

/// No format stands for JSON.
constexpr Named<std::optional<TableFormat>> stats_formats[] = {{"table", TableFormat::text},
                                                               {"csv", TableFormat::csv},
                                                               {"json", std::nullopt},
                                                               {"markdown", TableFormat::markdown},
                                                               {"latex", TableFormat::latex}};

void add_selection_files(Command& command, fs::path& kept, fs::path& aside) {
  command
      .add_output("-o,--output", kept, OutputKind::manifest,
                  "Write the images that are kept to this manifest")
      ->required();
  command.add_output("--aside", aside, OutputKind::manifest,
                     "Write the images that are set aside to this manifest. Default: OUTPUT with .aside.csv");
}

void print(const std::vector<fs::path>& files) {
  for (const fs::path& file : files) write_output(printable(file.native()) + "\n");
}

void print(const Table& table) { write_output(render(table, TableFormat::text)); }

int stats(Arguments arguments) {
  Command command("anfe-dataset stats", "Counts images and persons by class, split and group.",
                  "anfe-dataset stats faces --by person --format csv");
  std::vector<fs::path> datasets;
  std::vector<std::string> columns;
  std::optional<TableFormat> format = TableFormat::text;
  DatasetOptions dataset_options{.keep_unlabelled = true, .keep_set_aside = true};
  add_datasets(command, datasets);
  command.add_list("--by", columns,
                   "Count by these columns, such as person. Default: the splits, folds and groups");
  command.add_choice("--format", format, stats_formats, "Print the counts in this format. Default: table");
  add_dataset_options(command, dataset_options);
  return command.run(arguments, [&] {
    const Stats counts = count_dataset(load_dataset(datasets, dataset_options), columns);
    write_output(format ? render(stats_table(counts), *format) : to_json_text(counts));
  });
}

int clean(Arguments arguments) {
  Command command(
      "anfe-dataset clean",
      "Sets aside known minors, duplicates and images without one good face, and flags labels that "
      "are likely wrong. It changes no label, and also takes a folder without labels.",
      "anfe-dataset clean asianwiki -o clean.csv");
  std::vector<fs::path> datasets;
  fs::path kept, aside;
  CleanOptions options;
  DatasetOptions dataset_options{.keep_unlabelled = true, .keep_set_aside = true};
  PipelineOptions pipeline;
  add_datasets(command, datasets);
  add_selection_files(command, kept, aside);
  command.add_number("--max-doubt", options.max_doubt, "Flag a label if the other one is likelier than this",
                     0, 1);
  command.add_seed(options.seed);
  add_dataset_options(command, dataset_options);
  add_pipeline_options(command, pipeline);
  return command.run(arguments, [&] {
    const SelectionFiles files(kept, aside, datasets);
    const Selection selection = clean_dataset(load_dataset(datasets, dataset_options), pipeline, options);
    files.write(selection);
    print(selection_table(selection, files));
  });
}

int review(Arguments arguments) {
  Command command("anfe-dataset review",
                  "Writes a page on which a person confirms, relabels or rejects images by keyboard, most "
                  "doubtful first, and saves the decisions as CSV.",
                  "anfe-dataset review clean.csv -o review.html");
  fs::path dataset, page;
  ReviewOptions options;
  DatasetOptions dataset_options{.keep_unlabelled = true, .keep_set_aside = true};
  command.add_path("DATASET", dataset, "Review this manifest from `clean`, or any other dataset")->required();
  command.add_output("-o,--output", page, OutputKind::review_page, "Write the page to this HTML file")
      ->required();
  command.add_integer("--limit", options.limit, "Take only this many of the most doubtful images", 1);
  command
      .add_integer("--side", options.side, "Show pictures of this many pixels on their longer side", 32, 1024)
      ->default_str(std::to_string(options.side));
  command.add_jobs(options.jobs);
  add_dataset_options(command, dataset_options);
  return command.run(arguments, [&] {
    const auto samples = most_doubtful_first(load_dataset({dataset}, dataset_options).samples, options.limit);
    write_review_page(page, dataset, samples, options);
    write_output(fmt::format("{}: {}\n", printable(page.native()), count_of(samples.size(), "image")));
  });
}

int apply(Arguments arguments) {
  Command command("anfe-dataset apply",
                  "Merges reviewers' decisions into a manifest by majority, and reports their agreement.",
                  "anfe-dataset apply clean.csv first.csv second.csv -o reviewed.csv");
  fs::path dataset, kept, aside;
  std::vector<fs::path> decisions;
  DatasetOptions dataset_options{.keep_unlabelled = true, .keep_set_aside = true};
  command
      .add_path("DATASET", dataset, "Apply the decisions to this dataset, which is the one that was reviewed")
      ->required();
  command
      .add_paths("DECISIONS", decisions, "Read the files that the review page saved, one for each reviewer")
      ->required();
  add_selection_files(command, kept, aside);
  add_dataset_options(command, dataset_options);
  return command.run(arguments, [&] {
    std::vector<fs::path> inputs = decisions;
    inputs.push_back(dataset);
    const SelectionFiles files(kept, aside, inputs);
    const Reviewed reviewed = apply_decisions(dataset, dataset_options, decisions);
    files.write(reviewed.selection);
    print(review_table(reviewed, files));
  });
}

int split(Arguments arguments) {
  Command command(
      "anfe-dataset split",
      "Writes balanced training and test sets that share no person and no picture: of the paper's "
      "sizes, by a ratio, or as folds.",
      "anfe-dataset split reviewed.csv -o splits --ratio 0.8");
  std::vector<fs::path> datasets;
  fs::path folder;
  bool class_folders = false;
  SplitOptions options;
  DatasetOptions dataset_options{.keep_unlabelled = true, .keep_set_aside = true};
  PipelineOptions pipeline;
  add_datasets(command, datasets);
  command.add_output_folder(folder);
  CLI::Option* train = add_sizes(command, "--train-sizes", options.train_sizes,
                                 "Write training sets of this many images a class");
  CLI::Option* test =
      add_sizes(command, "--test-sizes", options.test_sizes, "Write test sets of this many images a class");
  CLI::Option* ratio =
      command
          .add_number("--ratio", options.train_share,
                      "Use this share of the images for training, in place of fixed sizes", 0.01, 0.99)
          ->default_str("")
          ->excludes(train, test);
  command
      .add_integer("--folds", options.folds,
                   "Divide the images into this many folds, in place of fixed sizes", 2, 100)
      ->excludes(train, test, ratio);
  command.add_flag("--keep-all", options.keep_all,
                   "Keep the larger class's surplus, in place of balancing the classes");
  command.add_flag("--class-folders", class_folders, "Also copy the images to DIR/SPLIT/CLASS");
  command.add_seed(options.seed);
  add_dataset_options(command, dataset_options);
  add_work_options(command, pipeline);
  return command.run(arguments, [&] {
    const Split result = split_dataset(load_dataset(datasets, dataset_options), pipeline, options);
    write_split(result, folder, class_folders, datasets);
    print(split_table(result));
  });
}

int average(Arguments arguments) {
  Command command("anfe-dataset average", "Writes the pixel average of each class's aligned faces.",
                  "anfe-dataset average faces/train -o averages");
  std::vector<fs::path> datasets;
  fs::path folder;
  AverageOptions options;
  DatasetOptions dataset_options;
  PipelineOptions pipeline;
  add_datasets(command, datasets);
  command.add_output_folder(folder);
  command.add_integer("--side", options.side, "Write square pictures of this many pixels a side", 16, 2048)
      ->default_str(std::to_string(options.side));
  CLI::Option* composites = command.add_integer(
      "--faces-each", options.faces_each, "Write class folders of composites, each of this many faces", 1);
  command
      .add_integer("--count", options.count,
                   "Write this many composites a class. Default: as many as share no face", 1, 100'000)
      ->needs(composites);
  command.add_seed(options.seed);
  add_dataset_options(command, dataset_options);
  add_pipeline_options(command, pipeline);
  return command.run(arguments, [&] {
    pipeline.embedders.emplace();
    options.jobs = pipeline.jobs;
    const Source source(datasets, dataset_options);
    if (!source.given_embedders().empty())
      throw Error("{} holds vectors and no images, so it has no faces to average", source.name());
    print(write_averages(embed(source, pipeline), folder, options));
  });
}

int generate(Arguments arguments) {
  Command command("anfe-dataset generate",
                  "Samples faces from your own StyleGAN. They have no labels: review and apply give them.",
                  "anfe-dataset generate stylegan.onnx -o generated --count 1000");
  fs::path folder;
  GenerateOptions options;
  command
      .add_path(
          "NETWORK", options.network,
          "Run this ONNX file, which takes 512 latent values and gives an NCHW picture of RGB in [-1, 1]")
      ->required();
  command.add_output_folder(folder);
  command.add_integer("--count", options.count, "Write this many faces", 1, 10'000'000)
      ->default_str(std::to_string(options.count));
  command.add_seed(options.seed)
      ->description("Give the first face this seed, and each further face the next one");
  command.add_choice("--device", options.device, device_names,
                     "Run the network on this device. Default: cpu");
  command.add_jobs(options.jobs);
  return command.run(arguments, [&] { print(generate_faces(folder, options)); });
}

constexpr Subcommand subcommands[] = {
    {"stats", "Counts by class, person and group", stats},
    {"clean", "Sets aside what is unfit, and flags likely wrong labels", clean},
    {"review", "A page on which a person checks the images", review},
    {"apply", "Merges the reviewers' decisions", apply},
    {"split", "Training and test sets that share no person and no picture", split},
    {"average", "The pixel average of aligned faces", average},
    {"generate", "Faces from your own StyleGAN", generate},
};

}  // namespace
}  // namespace anfe::cli

int main(int argc, char** argv) {
  return anfe::cli::dispatch({argv, argv + argc}, "anfe-dataset",
                             "Prepares datasets. It writes manifests and leaves images as they are.",
                             "anfe-dataset stats faces/", anfe::cli::subcommands);
}
