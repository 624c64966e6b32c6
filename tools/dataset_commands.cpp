#include "dataset_commands.hpp"

#include "anfe/base/console.hpp"
#include "anfe/curate/clean.hpp"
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
  command.add_output("-o,--output", kept, "The manifest of what is kept")->required();
  command.add_output("--aside", aside, "The manifest of what is set aside. Default: OUTPUT with .aside.csv");
}

void print(const Table& table) { write_output(render(table, TableFormat::text)); }

}  // namespace

int stats(Arguments arguments) {
  Command command("anfe-dataset stats", "Counts images and persons by class, part and group.",
                  "anfe-dataset stats faces --by person --format csv");
  std::vector<fs::path> datasets;
  std::vector<std::string> columns;
  std::optional<TableFormat> format = TableFormat::text;
  DatasetOptions parts{.keep_unlabelled = true};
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
  DatasetOptions parts{.keep_unlabelled = true};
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
  DatasetOptions parts{.keep_unlabelled = true};
  command.add_path("DATASET", dataset, "A manifest from `clean`, or any dataset")->required();
  command.add_output("-o,--output", page, "The page")->required();
  command.add_count("--limit", options.limit, "Take only this many of the most doubtful", 1);
  command.add_count("--side", options.side, "Of the pictures, in pixels", 32, 1024)
      ->default_str(std::to_string(options.side));
  command.add_count("-j,--jobs", options.jobs, "Threads. Default: all cores", 1, 1024)->group("General");
  add_part_options(command, parts);
  return command.run(arguments, [&] {
    check_not_an_input(page, {dataset});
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
  DatasetOptions parts{.keep_unlabelled = true};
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
  DatasetOptions parts{.keep_unlabelled = true};
  PipelineOptions pipeline;
  add_datasets(command, datasets);
  command.add_path("-o,--output", folder, "The folder to write")->type_name("DIR")->required();
  CLI::Option* train = add_sizes(command, "--train-sizes", options.train_sizes, "Training images a class");
  CLI::Option* test = add_sizes(command, "--test-sizes", options.test_sizes, "Test images a class");
  CLI::Option* ratio =
      command
          .add_number("--ratio", options.train_share, "In place of sizes, the share for training", 0.01, 0.99)
          ->default_str("")
          ->excludes(train, test);
  command.add_count("--folds", options.folds, "In place of sizes, this many folds", 2, 100)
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

}  // namespace anfe::cli
