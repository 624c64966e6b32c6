#include "dataset_generate.hpp"

#include "anfe/base/console.hpp"
#include "anfe/curate/generate.hpp"

namespace anfe {

int generate(cli::Arguments arguments) {
  cli::Command command(
      "anfe-dataset generate",
      "Samples faces from your own StyleGAN. They have no labels: review and apply give them.",
      "anfe-dataset generate stylegan.onnx -o generated --count 1000");
  fs::path folder;
  GenerateOptions options;
  command.add_path("NETWORK", options.network, "ONNX: 512 latent values in; NCHW RGB in [-1, 1] out")
      ->required();
  command.add_path("-o,--output", folder, "The folder to write")->type_name("DIR")->required();
  command.add_count("--count", options.count, "Faces", 1, 10'000'000)
      ->default_str(std::to_string(options.count));
  command.add_seed(options.seed)->description("The first face's; each further face has the next one");
  command.add_choice("--device", options.device, device_names, "Where the network runs");
  command.add_count("-j,--jobs", options.jobs,
                    "Threads; the result does not depend on them. Default: all cores", 1, 1024);
  return command.run(arguments, [&] {
    for (const fs::path& file : generate_faces(folder, options))
      write_output(printable(file.native()) + "\n");
  });
}

}  // namespace anfe
