#include "anfe/base/console.hpp"
#include "anfe/pipeline/embedding_folder.hpp"
#include "cli/face_options.hpp"

int main(int argc, char** argv) {
  using namespace anfe;
  cli::Command command(
      "anfe-embed",
      "Writes embeddings as .npy with a CSV index. anfe-build and anfe-eval take that folder as a dataset.",
      "anfe-embed faces/train -o embeddings --embedder dlib --shard 0/8");
  std::vector<fs::path> datasets;
  fs::path folder;
  std::optional<Shard> shard;
  std::uint64_t seed = 0;
  DatasetOptions dataset_options{.keep_unlabelled = true};
  PipelineOptions pipeline;
  cli::add_datasets(command, datasets);
  command.add_output_folder(folder);
  command
      .add_text("--shard", "Divide the images into N shards, and embed only shard I, counted from 0",
                [&](const std::string& text) { shard = parse_shard(text); })
      ->type_name("I/N");
  command.add_seed(seed)->description("This has no effect here, since nothing about an embedding is random");
  cli::add_dataset_options(command, dataset_options);
  cli::add_pipeline_options(command, pipeline);

  return command.run({argv, argv + argc}, [&] {
    write_output(
        printable(write_embedding_folder(datasets, dataset_options, pipeline, folder, shard).native()) +
        "\n");
  });
}
