#include "cli/face_options.hpp"

namespace anfe::cli {

CLI::Option* add_datasets(Command& command, std::vector<fs::path>& datasets) {
  return command
      .add_paths("DATASET", datasets, "Class folders, a public benchmark as downloaded, or a CSV manifest")
      ->required();
}

void add_part_options(Command& command, DatasetOptions& parts) {
  command.add_option("--split", parts.split, "Use only this part of the dataset")
      ->type_name("NAME")
      ->group("Dataset");
  command.add_integer("--fold", parts.fold, "Use only this fold, counted from 0", 0)->group("Dataset");
  command
      .add_choice("--person-numbers", parts.person_numbers, person_numbers_names,
                  "Whether a person's number means the same in all datasets and in the model's. Default: "
                  "stop if unclear")
      ->group("Dataset");
}

void add_weights_options(Command& command, WeightsOptions& weights) {
  command
      .add_path("--models", weights.folder,
                "Files here are used in place of downloads (default: $ANFE_MODELS)")
      ->type_name("DIR")
      ->group("Networks");
  command.add_paths("--catalogue", weights.catalogues, "Describes networks of your own")
      ->allow_extra_args(false)
      ->type_name("FILE")
      ->group("Networks");
}

void add_pipeline_options(Command& command, PipelineOptions& pipeline) {
  command
      .add_list("--detector", pipeline.detectors,
                fmt::format("Tried in this order: {}. Default: the model's, or {}",
                            join(names_of(detector_kinds())), join(default_detectors, ",")))
      ->group("Faces");
  command
      .add_choice(
          "--faces", pipeline.faces, face_rule_names,
          "Which faces to use. Default: one; central in LFW, FairFace and Adience; all in anfe-predict")
      ->group("Faces");
  command
      .add_number("--min-score", pipeline.limits.min_score, "A less sure detection is not a face", 0.05, 1)
      ->group("Faces");
  command
      .add_number("--min-size", pipeline.limits.min_size, "Nor is one whose longer side has fewer pixels", 0,
                  100'000)
      ->group("Faces");
  command
      .add_flag_callback(
          "--no-face-check", [&] { pipeline.limits.check_faces = false; },
          "Keep detections that look like objects, as drawn faces can")
      ->group("Faces");
  command
      .add_choice("--align", pipeline.alignment, alignment_names,
                  "Each embedder's own alignment, or the authors' plain crop")
      ->group("Faces");

  command
      .add_list("--embedder",
                fmt::format("See `anfe-models list`. Default: all in the model, or {}",
                            join(default_embedders, ",")),
                [&](const std::vector<std::string>& names) { pipeline.embedders = names; })
      ->group("Networks");
  add_weights_options(command, pipeline.weights);
  command
      .add_choice("--precision", pipeline.precision, precision_names,
                  "Of the embedders; bf16 is about twice as fast")
      ->group("Networks");
  command.add_choice("--device", pipeline.device, device_names, "Where the embedders run")->group("Networks");
  command
      .add_integer("--batch", pipeline.batch, "Images embedded together. Default: 1 on a CPU, 32 with CUDA",
                   1, 1024)
      ->group("Networks");
  add_work_options(command, pipeline);
}

void add_work_options(Command& command, PipelineOptions& pipeline) {
  command
      .add_text("--cache",
                "Keep detections and embeddings here. Default: $XDG_CACHE_HOME/anfe; none in anfe-predict",
                [&](const std::string& folder) {
                  pipeline.cache = folder;
                  pipeline.use_cache = true;
                })
      ->type_name("DIR")
      ->group("General");
  command.add_flag_callback(
             "--no-cache", [&] { pipeline.use_cache = false; }, "Keep nothing")
      ->group("General");
  command.add_jobs(pipeline.jobs);
}

void add_model_options(Command& command, ModelOptions& model) {
  command
      .add_path("-m,--model", model.path,
                "A file from anfe-build, or fast, which needs no download. Default: the ready model")
      ->type_name("FILE");
  command.add_flag("--allow-unverified", model.allow_unverified,
                   "Use a model without fingerprints, such as the paper's authors'");
}

CLI::Option* add_sizes(Command& command, const std::string& flag, std::vector<Size>& sizes,
                       const std::string& help) {
  std::vector<std::string> defaults(sizes.size());
  std::ranges::transform(sizes, defaults.begin(), [](Size size) { return to_string(size); });
  const auto use = [&sizes](const std::vector<std::string>& given) {
    sizes.resize(given.size());
    std::ranges::transform(given, sizes.begin(), parse_size);
  };
  return command.add_list(flag, help, use)->type_name("N,N")->default_str(join(defaults, ","));
}

}  // namespace anfe::cli
