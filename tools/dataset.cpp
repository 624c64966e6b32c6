#include "anfe/base/console.hpp"
#include "anfe/curate/average.hpp"
#include "cli/face_options.hpp"
#include "dataset_commands.hpp"
#include "dataset_generate.hpp"

namespace anfe {
namespace {

int average(cli::Arguments arguments) {
  cli::Command command("anfe-dataset average", "Writes the pixel average of each class's aligned faces.",
                       "anfe-dataset average faces/train -o averages");
  std::vector<fs::path> datasets;
  fs::path folder;
  AverageOptions options;
  DatasetOptions parts;
  PipelineOptions pipeline;
  cli::add_datasets(command, datasets);
  command.add_path("-o,--output", folder, "The folder to write")->type_name("DIR")->required();
  command.add_count("--side", options.side, "Of the pictures, in pixels", 16, 2048)
      ->default_str(std::to_string(options.side));
  CLI::Option* composites = command.add_count(
      "--faces-each", options.faces_each, "Write class folders of composites, each of this many faces", 1);
  command
      .add_count("--count", options.count, "Composites a class. Default: as many as share no face", 1,
                 100'000)
      ->needs(composites);
  command.add_seed(options.seed);
  cli::add_part_options(command, parts);
  cli::add_pipeline_options(command, pipeline);
  return command.run(arguments, [&] {
    pipeline.embedders.emplace();
    for (const fs::path& file : write_averages(embed_sources(datasets, parts, pipeline), folder, options)) {
      write_output(printable(file.native()) + "\n");
    }
  });
}

constexpr cli::Subcommand subcommands[] = {
    {"stats", "Counts by class, person and group", cli::stats},
    {"clean", "Sets aside what is unfit, and flags likely wrong labels", cli::clean},
    {"review", "A page on which a person checks the images", cli::review},
    {"apply", "Merges the reviewers' decisions", cli::apply},
    {"split", "Training and test sets that share no person and no picture", cli::split},
    {"average", "The pixel average of aligned faces", average},
    {"generate", "Faces from your own StyleGAN", generate},
};

}  // namespace
}  // namespace anfe

int main(int argc, char** argv) {
  return anfe::cli::dispatch({argv, argv + argc}, "anfe-dataset",
                             "Prepares datasets. It writes manifests and leaves images as they are.",
                             "anfe-dataset stats faces/", anfe::subcommands);
}
