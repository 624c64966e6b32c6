#include "anfe/base/console.hpp"
#include "anfe/curate/average.hpp"
#include "anfe/curate/clean.hpp"
#include "anfe/curate/generate.hpp"
#include "anfe/pipeline/sources.hpp"
#include "anfe/report/dataset_tables.hpp"
#include "anfe/report/review_page.hpp"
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
  command.add_output("-o,--output", kept, OutputKind::manifest, "The manifest of what is kept")->required();
  command.add_output("--aside", aside, OutputKind::manifest,
                     "The manifest of what is set aside. Default: OUTPUT with .aside.csv");
}

void print(const std::vector<fs::path>& files) {
  for (const fs::path& file : files) write_output(printable(file.native()) + "\n");
}

void print(const Table& table) { write_output(render(table, TableFormat::text)); }

int stats(Arguments arguments) {
  Command command("anfe-dataset stats", "Counts images and persons by class, part and group.",
                  "anfe-dataset stats faces --by person --format csv");
  std::vector<fs::path> datasets;
  std::vector<std::string> columns;
  std::optional<TableFormat> format = TableFormat::text;
  DatasetOptions parts{.keep_unlabelled = true, .keep_set_aside = true};
  add_datasets(command, datasets);
  command.add_list("--by", columns, "Count by these columns, such as person. Default: the parts and groups");
  command.add_choice("--format", format, stats_formats, "Default: table");
  add_part_options(command, parts);
  return command.run(arguments, [&] {
    const Stats counts = count_dataset(load_dataset(datasets, parts), columns);
    write_output(format ? render(stats_table(counts), *format) : to_indented_text(to_json(counts)));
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
  DatasetOptions parts{.keep_unlabelled = true, .keep_set_aside = true};
  PipelineOptions pipeline;
  add_datasets(command, datasets);
  add_selection_files(command, kept, aside);
  command.add_number("--max-doubt", options.max_doubt, "Flag a label if the other one is likelier than this",
                     0, 1);
  command.add_seed(options.seed);
  add_part_options(command, parts);
  add_pipeline_options(command, pipeline);
  return command.run(arguments, [&] {
    const SelectionFiles files(kept, aside, datasets);
    const Selection selection = clean_dataset(load_dataset(datasets, parts), pipeline, options);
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
  DatasetOptions parts{.keep_unlabelled = true, .keep_set_aside = true};
  command.add_path("DATASET", dataset, "A manifest from `clean`, or any dataset")->required();
  command.add_output("-o,--output", page, OutputKind::review_page, "The page")->required();
  command.add_integer("--limit", options.limit, "Take only this many of the most doubtful", 1);
  command.add_integer("--side", options.side, "Of the pictures, in pixels", 32, 1024)
      ->default_str(std::to_string(options.side));
  command.add_jobs(options.jobs);
  add_part_options(command, parts);
  return command.run(arguments, [&] {
    const auto samples = most_doubtful_first(load_dataset({dataset}, parts).samples, options.limit);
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
  DatasetOptions parts{.keep_unlabelled = true, .keep_set_aside = true};
  command.add_path("DATASET", dataset, "The dataset that was reviewed")->required();
  command.add_paths("DECISIONS", decisions, "The files that the review page saved, one a reviewer")
      ->required();
  add_selection_files(command, kept, aside);
  add_part_options(command, parts);
  return command.run(arguments, [&] {
    std::vector<fs::path> inputs = decisions;
    inputs.push_back(dataset);
    const SelectionFiles files(kept, aside, inputs);
    const Reviewed reviewed = apply_decisions(dataset, parts, decisions);
    files.write(reviewed.selection);
    print(review_table(reviewed, files));
  });
}

int split(Arguments arguments) {
  Command command(
      "anfe-dataset split",
      "Writes balanced training and test sets that share no person and no picture: of the paper's "
      "sizes, by a ratio, or as folds.",
      "anfe-dataset split reviewed.csv -o parts --ratio 0.8");
  std::vector<fs::path> datasets;
  fs::path folder;
  bool class_folders = false;
  SplitOptions options;
  DatasetOptions parts{.keep_unlabelled = true, .keep_set_aside = true};
  PipelineOptions pipeline;
  add_datasets(command, datasets);
  command.add_output_folder(folder);
  CLI::Option* train = add_sizes(command, "--train-sizes", options.train_sizes, "Training images a class");
  CLI::Option* test = add_sizes(command, "--test-sizes", options.test_sizes, "Test images a class");
  CLI::Option* ratio =
      command
          .add_number("--ratio", options.train_share, "In place of sizes, the share for training", 0.01, 0.99)
          ->default_str("")
          ->excludes(train, test);
  command.add_integer("--folds", options.folds, "In place of sizes, this many folds", 2, 100)
      ->excludes(train, test, ratio);
  command.add_flag("--keep-all", options.keep_all, "Keep the larger class's surplus");
  command.add_flag("--class-folders", class_folders, "Also copy the images to DIR/PART/CLASS");
  command.add_seed(options.seed);
  add_part_options(command, parts);
  add_work_options(command, pipeline);
  return command.run(arguments, [&] {
    const Split result = split_dataset(load_dataset(datasets, parts), pipeline, options);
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
  DatasetOptions parts;
  PipelineOptions pipeline;
  add_datasets(command, datasets);
  command.add_output_folder(folder);
  command.add_integer("--side", options.side, "Of the pictures, in pixels", 16, 2048)
      ->default_str(std::to_string(options.side));
  CLI::Option* composites = command.add_integer(
      "--faces-each", options.faces_each, "Write class folders of composites, each of this many faces", 1);
  command
      .add_integer("--count", options.count, "Composites a class. Default: as many as share no face", 1,
                   100'000)
      ->needs(composites);
  command.add_seed(options.seed);
  add_part_options(command, parts);
  add_pipeline_options(command, pipeline);
  return command.run(arguments, [&] {
    pipeline.embedders.emplace();
    options.jobs = pipeline.jobs;
    print(write_averages(embed_sources(datasets, parts, pipeline), folder, options));
  });
}

int generate(Arguments arguments) {
  Command command("anfe-dataset generate",
                  "Samples faces from your own StyleGAN. They have no labels: review and apply give them.",
                  "anfe-dataset generate stylegan.onnx -o generated --count 1000");
  fs::path folder;
  GenerateOptions options;
  command.add_path("NETWORK", options.network, "ONNX: 512 latent values in; NCHW RGB in [-1, 1] out")
      ->required();
  command.add_output_folder(folder);
  command.add_integer("--count", options.count, "Faces", 1, 10'000'000)
      ->default_str(std::to_string(options.count));
  command.add_seed(options.seed)->description("The first face's; each further face has the next one");
  command.add_choice("--device", options.device, device_names, "Where the network runs");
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
