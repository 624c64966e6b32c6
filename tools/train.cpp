#include "anfe/base/console.hpp"
#include "anfe/experiment/build.hpp"
#include "anfe/report/learning_curve.hpp"
#include "anfe/train/networks.hpp"
#include "cli/face_options.hpp"

namespace anfe {
namespace {

/// Each sets the classifier's parameter of the same name, so that its default and bounds are written once.
void add_parameter_options(cli::Command& command, Json& parameters) {
  const std::pair<std::string, const char*> options[] = {
      {"epochs", "Train for at most so many"},
      {"patience", "Stop after so many epochs without a lower validation loss"},
      {"batch-size", "Faces in one step"},
      {"learning-rate", "Adam's"},
      {"frozen-blocks", "So many of VGG's five blocks keep their weights"}};
  for (const auto& [name, help] : options) {
    const auto use = [&parameters, name](const std::string& given) {
      std::string key = name;
      std::ranges::replace(key, '-', '_');
      const auto number = parse_number(given);
      if (!number) throw UsageError("--{} takes a number, not '{}'", name, given);
      const auto whole = parse_integer(given);
      parameters[key] = whole ? Json(*whole) : Json(*number);
    };
    command.add_text("--" + name, help, use)->type_name("N")->group("Training");
  }
  command
      .add_flag_callback(
          "--no-augment", [&] { parameters["augment"] = false; }, "Never mirror, turn, zoom or shift a face")
      ->group("Training");
}

Plan plan_for(const std::string& network, const Json& parameters, const PipelineOptions& pipeline) try {
  const ClassifierKind& kind = named(picture_kinds(), network, "network");
  kind.check(parameters);
  const auto embedders = pipeline.embedders.value_or(std::vector{picture_embedder});
  if (embedders.size() > 1) throw Error("a network takes one embedder, such as rgb or rgb-size96");
  const std::string name(kind.name);
  return {{{lower_case(embedders.front()), name, name, parameters}}};
} catch (const Error& error) {
  throw UsageError("{}", error.what());
}

}  // namespace
}  // namespace anfe

int main(int argc, char** argv) {
  using namespace anfe;
  cli::Command command(
      "anfe-train",
      "Trains a network on face pictures, and writes a model. Run it again to resume after an interrupt.",
      "anfe-train faces/train --network cnn -o model.json --curves curves.csv");
  std::vector<fs::path> datasets;
  fs::path output, curves, plot;
  std::string network;
  Json parameters = Json::object();
  BuildOptions options{.sizes = {}};
  DatasetOptions parts;
  PipelineOptions pipeline;
  cli::add_datasets(command, datasets);
  command.add_option("--network", network, "The small network, or a VGG to fine-tune")
      ->type_name(join(names_of(picture_kinds()), "|"))
      ->required();
  command.add_output("-o,--output", output, OutputKind::model, "The model file")->required();
  command.add_output("--curves", curves, OutputKind::learning_curve,
                     "Also write each epoch's loss and accuracy as CSV");
  command.add_output("--plot", plot, OutputKind::chart, "Also draw the losses as SVG");
  add_parameter_options(command, parameters);
  command.add_seed(options.seed);
  cli::add_part_options(command, parts);
  cli::add_pipeline_options(command, pipeline);
  command.get_option("--embedder")
      ->description("The pictures. Default: rgb, which has 64 px; rgb-size96 has 96");

  return command.run({argv, argv + argc}, [&] {
    options.plan = plan_for(network, parameters, pipeline);
    Model model = build_model(datasets, parts, pipeline, options);
    const Json& report = model.rules.heads.front().report;
    model.settings["network"] = {{"parameters", parameters}, {"training", report}};
    write_model(output, model);
    if (!curves.empty()) write_file(curves, render(learning_curve_table(report), TableFormat::csv));
    if (!plot.empty()) write_file(plot, learning_curve_chart(report));
    write_output(render(learning_curve_table(report), TableFormat::text));
  });
}
