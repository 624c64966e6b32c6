#include "anfe/base/console.hpp"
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
  command.add_list("NAME", names, "Default: the default detectors and embedders, and the ready model's")
      ->allow_extra_args();
  cli::add_weights_options(command, weights);
  return command.run(arguments, [&] {
    const WeightsStore store(weights);
    if (names.empty()) names = default_networks();
    for (const std::string& name : names) store.entry(name);
    std::vector<std::string> failed;
    for (const std::string& name : names) {
      try {
        const WeightsFile file = store.fetch(store.entry(name));
        write_output(
            printable(fmt::format("{}  {}{}", name, file.path, file.substitute ? "  (substitute)" : "")) +
            "\n");
      } catch (const Error& error) {
        write_message(error.what());
        failed.push_back(name);
      }
    }
    if (!failed.empty()) throw Error("could not get {}", join(failed));
  });
}

int verify(cli::Arguments arguments) {
  cli::Command command("anfe-models verify", "Checks the weights that are present.",
                       "anfe-models verify --models weights/");
  WeightsOptions weights;
  cli::add_weights_options(command, weights);
  return command.run(arguments, [&] {
    std::vector<Verdict> verdicts = verify_weights(WeightsStore(weights));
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
