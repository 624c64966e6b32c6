#include "anfe/base/console.hpp"
#include "anfe/embed/try_network.hpp"
#include "anfe/model/model_file.hpp"
#include "anfe/model/ready.hpp"
#include "anfe/report/weights_tables.hpp"
#include "cli/face_options.hpp"

namespace anfe {
namespace {

int list(cli::Arguments arguments) {
  cli::Command command("anfe-models list", "Lists the networks, with their sizes and terms.",
                       "anfe-models list");
  WeightsOptions weights;
  cli::add_weights_options(command, weights);
  return command.run(
      arguments, [&] { write_output(render(catalogue_table(WeightsStore(weights)), TableFormat::text)); });
}

int pull(cli::Arguments arguments) {
  cli::Command command("anfe-models pull", "Downloads weights, so that later runs need no network.",
                       "anfe-models pull yunet dlib dinov2");
  WeightsOptions weights;
  std::vector<std::string> names;
  command
      .add_list(
          "NAME", names,
          "Download these networks. Default: the default detectors and embedders, and the ready model's")
      ->allow_extra_args();
  fs::path model_file;
  command.add_path("-m,--model", model_file, "Download what this model from anfe-build needs")
      ->type_name("FILE");
  cli::add_weights_options(command, weights);
  return command.run(arguments, [&] {
    const std::optional<Model> model =
        model_file.empty() ? std::nullopt : std::optional(load_model(model_file));
    if (model) weights.carried = carried_entries(*model);
    const WeightsStore store(weights);
    if (names.empty()) names = model ? networks_of(*model, store) : default_networks();
    store.fetch_all(names, [&](const std::string& name, const WeightsFile& file) {
      const bool is_shipped = store.origin(store.entry(name), file.path) == Origin::shipped;
      const char* mark = file.substitute ? "  (substitute)" : is_shipped ? "  (shipped)" : "";
      write_output(printable(fmt::format("{}  {}{}", name, file.path, mark)) + "\n");
    });
  });
}

int verify(cli::Arguments arguments) {
  cli::Command command("anfe-models verify", "Checks the weights that are present.",
                       "anfe-models verify --models weights/");
  WeightsOptions weights;
  cli::add_weights_options(command, weights);
  return command.run(arguments, [&] {
    std::vector<Verdict> verdicts = verify_weights(WeightsStore(weights), try_network);
    write_output(render(verification_table(verdicts), TableFormat::text));
    std::erase_if(verdicts, [](const Verdict& verdict) { return verdict.damage.empty(); });
    if (!verdicts.empty()) throw Error("damaged: {}", join(names_of(verdicts)));
  });
}

constexpr cli::Subcommand subcommands[] = {{"list", "The networks, with their sizes and terms", list},
                                           {"pull", "Download weights", pull},
                                           {"verify", "Check the weights that are present", verify}};

}  // namespace
}  // namespace anfe

int main(int argc, char** argv) {
  return anfe::cli::dispatch({argv, argv + argc}, "anfe-models", "Lists, downloads and verifies weights.",
                             "anfe-models pull dinov2", anfe::subcommands);
}
