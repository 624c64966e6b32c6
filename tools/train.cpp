#include <fmt/ranges.h>

#include "anfe/anfe.hpp"
#include "anfe/base/console.hpp"
#include "anfe/report/learning_curve.hpp"
#include "anfe/train/anfenet_training.hpp"
#include "anfe/train/libtorch.hpp"
#include "anfe/train/networks.hpp"
#include "cli/face_options.hpp"

namespace anfe {
namespace {

/// Each sets the classifier's parameter of the same name, so that its default and bounds are written once.
void add_parameter_options(cli::Command& command, Parameters& parameters) {
  const std::pair<std::string, const char*> options[] = {
      {"epochs", "Train for at most this many epochs"},
      {"patience", "Stop after this many epochs without a lower validation loss"},
      {"batch-size", "Learn from this many faces in each step"},
      {"learning-rate", "Give the optimiser this step size"},
      {"frozen-blocks", "Leave this many of the first blocks of a VGG or of anfenet unchanged"}};
  for (const auto& [name, help] : options) {
    const auto use = [&parameters, name](const std::string& given) {
      std::string key = name;
      std::ranges::replace(key, '-', '_');
      const auto number = parse_number(given);
      if (!number) throw UsageError("--{} takes a number, not '{}'", name, given);
      const auto integer = parse_integer(given);
      parameters.set(key, integer ? Parameters::Value(*integer) : Parameters::Value(*number));
    };
    command.add_text("--" + name, help, use)->type_name("N")->group("Training");
  }
  command
      .add_flag_callback(
          "--no-augment", [&] { parameters.set("augment", false); },
          "Never mirror, turn, zoom or shift a face")
      ->group("Training");
}

/// The options that only anfenet takes.
std::vector<const CLI::Option*> add_anfenet_options(cli::Command& command, AnfenetOptions& options) {
  const auto use_blocks = [&options](const std::vector<std::string>& counts) {
    options.blocks.clear();
    for (const std::string& count : counts) {
      const auto number = parse_integer(count);
      if (!number || *number < 0 || *number > 9)
        throw UsageError("--blocks takes small counts, not '{}'", count);
      options.blocks.push_back(*number);
    }
  };
  const std::string group = "anfenet";
  return {
      command
          .add_option("--start", options.start,
                      "Start from these weights: anfenet, a fine-tuned copy of it, or dlib")
          ->type_name("NAME")
          ->capture_default_str()
          ->group(group),
      command.add_list("--blocks", "With --start dlib, keep this many blocks of each stage", use_blocks)
          ->type_name("N,N")
          ->default_str(fmt::format("{}", fmt::join(options.blocks, ",")))
          ->group(group),
      command.add_list("--teacher", options.teachers, "Also learn to predict these embedders' embeddings")
          ->group(group),
      command
          .add_paths("--validation", options.validation,
                     "Validate on this dataset, not on a tenth of the persons")
          ->type_name("DATASET")
          ->group(group)};
}

/// A parameter that a network refuses came from the command line.
void check_usage(const std::function<void()>& check) try { check(); } catch (const Error& error) {
  throw UsageError("{}", error.what());
}

Recipe recipe_for(const ClassifierKind& kind, const Parameters& parameters, const PipelineOptions& pipeline) {
  check_usage([&] { kind.check(parameters); });
  const auto embedders = pipeline.embedders.value_or(std::vector{picture_embedder});
  if (embedders.size() > 1) throw UsageError("a network takes one embedder, such as rgb or rgb-size96");
  const std::string name(kind.name);
  return {.heads = {{.embedder = lower_case(embedders.front()),
                     .rule = name,
                     .classifier = name,
                     .parameters = parameters}}};
}

std::vector<Named<const ClassifierKind*>> networks() {
  std::vector<Named<const ClassifierKind*>> list = {{anfenet_name, nullptr}};
  for (const ClassifierKind& kind : picture_kinds()) list.push_back({kind.name, &kind});
  return list;
}

}  // namespace
}  // namespace anfe

int main(int argc, char** argv) {
  using namespace anfe;
  cli::Command command("anfe-train",
                       "Trains a network on face pictures. Run it again to resume after an interrupt.",
                       "anfe-train faces/train --network cnn -o model.json --curves curves.csv");
  std::vector<fs::path> datasets;
  fs::path output, curves, plot;
  std::string network;
  Parameters parameters;
  BuildOptions options;
  AnfenetOptions anfenet;
  DatasetOptions dataset_options;
  PipelineOptions pipeline;
  cli::add_datasets(command, datasets);
  command
      .add_option("--network", network,
                  "Train this network: the embedder anfenet, the small classifier cnn, or a VGG to fine-tune")
      ->type_name(join(names_of(networks()), "|"))
      ->required();
  const auto output_kind = [&] {
    return lower_case(network) == anfenet_name ? OutputKind::weights : OutputKind::model;
  };
  command
      .add_output("-o,--output", output, output_kind,
                  "Write the model to this file; for anfenet, its weights")
      ->required();
  command.add_output("--curves", curves, OutputKind::learning_curve,
                     "Also write each epoch's loss and accuracy as CSV");
  command.add_output("--plot", plot, OutputKind::chart, "Also draw the losses as SVG");
  add_parameter_options(command, parameters);
  const std::vector<const CLI::Option*> anfenet_options = add_anfenet_options(command, anfenet);
  command.add_seed(options.seed);
  cli::add_dataset_options(command, dataset_options);
  cli::add_pipeline_options(command, pipeline);
  command.get_option("--embedder")
      ->description(
          "Show cnn or a VGG these pictures. Default: rgb, which has 64 px a side; rgb-size96 has 96");

  // Both write the output file, and give the learning curve.
  const auto train_classifier = [&](const ClassifierKind& kind) {
    for (const CLI::Option* option : anfenet_options) {
      if (!option->empty()) throw UsageError("{} is only for --network anfenet", option->get_name());
    }
    options.recipe = recipe_for(kind, parameters, pipeline);
    pipeline.pictures_on_disk = embedders_in(options.recipe->heads.front().embedder).size() == 1;
    Model model = build({datasets, dataset_options}, pipeline, options);
    model.settings.network = {parameters, model.methods.heads.front().report};
    save_model(output, model);
    return model.settings.network->report;
  };
  const auto train_embedder = [&] {
    check_usage([&] { check_anfenet_parameters(parameters); });
    anfenet.parameters = parameters;
    anfenet.seed = options.seed;
    const TrainedAnfenet trained = train_anfenet(datasets, dataset_options, pipeline, anfenet);
    write_file(output, to_safetensors(trained.network), Access::owner);
    return trained.report;
  };

  return command.run({argv, argv + argc}, [&] {
    const ClassifierKind* classifier = named(networks(), network, "network").value;
    require_libtorch(network);
    const TrainingReport report = classifier ? train_classifier(*classifier) : train_embedder();
    if (!curves.empty()) write_file(curves, render(learning_curve_table(report), TableFormat::csv));
    if (!plot.empty()) write_file(plot, learning_curve_chart(*report.curve));
    write_output(render(learning_curve_table(report), TableFormat::text));
  });
}
