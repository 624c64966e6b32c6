#include "cli/face_options.hpp"

#include "anfe/dataset/class_names.hpp"
#include "anfe/dataset/column_choice.hpp"
#include "anfe/face/detector.hpp"

namespace anfe::cli {

CLI::Option* add_datasets(Command& command, std::vector<fs::path>& datasets) {
  return command
      .add_paths("DATASET", datasets,
                 "Read the images from class folders, a public benchmark as downloaded, or a CSV manifest")
      ->required();
}

void add_dataset_options(Command& command, DatasetOptions& dataset_options) {
  command
      .add_option("--split", dataset_options.split,
                  "Use only this split of the dataset, such as train or val")
      ->type_name("NAME")
      ->group("Dataset");
  command.add_integer("--fold", dataset_options.fold, "Use only this fold of the dataset, counted from 0", 0)
      ->group("Dataset");
  command
      .add_choice("--person-numbers", dataset_options.person_numbers, person_numbers_names,
                  "Say whether a person's number means the same person in all datasets and in the model's "
                  "training set. Default: stop if that is unclear")
      ->group("Dataset");
  command
      .add_list(
          "--labels", "Say what the dataset's class names or numbers mean, as in 0=female,1=male",
          [&](const std::vector<std::string>& pairs) { dataset_options.labels = parse_class_names(pairs); })
      ->type_name("NAME=CLASS")
      ->group("Dataset");
  command
      .add_list("--columns", "Read these columns of a manifest, as in path=img,label=sex,person=subject",
                [&](const std::vector<std::string>& pairs) {
                  dataset_options.columns = parse_column_choice(pairs);
                })
      ->type_name("FIELD=COLUMN")
      ->group("Dataset");
  command
      .add_choice(
          "--boxes", dataset_options.boxes, boxes_names,
          "Say whether a manifest's face boxes replace the detector. Default: yes, unless ANFE found them")
      ->group("Dataset");
}

void add_weights_options(Command& command, WeightsOptions& weights) {
  command
      .add_path("--models", weights.folder,
                "Use the weights files in this folder in place of downloads. Default: $ANFE_MODELS")
      ->type_name("DIR")
      ->group("Networks");
  command
      .add_paths("--catalogue", weights.catalogues, "Read descriptions of your own networks from this file")
      ->allow_extra_args(false)
      ->type_name("FILE")
      ->group("Networks");
}

void add_pipeline_options(Command& command, PipelineOptions& pipeline) {
  command
      .add_list("--detector", pipeline.detectors,
                fmt::format("Try these detectors in order, from {}. Default: the model's, or {}",
                            join(names_of(detector_kinds())), join(default_detectors, ",")))
      ->group("Faces");
  command
      .add_choice("--faces", pipeline.faces, face_selection_names,
                  "Choose which of an image's faces to use. Default: one, which rejects an image with "
                  "several; central in LFW, FairFace and Adience; all in anfe-predict")
      ->group("Faces");
  command
      .add_number("--min-score", pipeline.min_score, "Ignore a detection whose score is below this", 0.05, 1)
      ->default_str(fmt::to_string(FaceLimits().min_score))
      ->group("Faces");
  command
      .add_number("--min-size", pipeline.min_size,
                  "Ignore a face whose longer side has fewer pixels than this", 0, 100'000)
      ->default_str(fmt::to_string(FaceLimits().min_size))
      ->group("Faces");
  command
      .add_flag_callback(
          "--no-face-check", [&] { pipeline.check_faces = false; },
          "Keep detections that look like objects, as drawn faces can")
      ->group("Faces");
  command
      .add_choice(
          "--align", pipeline.alignment, alignment_names,
          "Cut faces out by each embedder's own alignment, or by the plain box as the paper's authors did")
      ->group("Faces");

  command
      .add_list("--embedder",
                fmt::format("Use these embedders; `anfe-models list` names them, and hf:OWNER/NAME is a "
                            "model on the Hugging Face hub. Default: the model's, or {}",
                            join(default_embedders, ",")),
                [&](const std::vector<std::string>& names) { pipeline.embedders = names; })
      ->group("Networks");
  add_weights_options(command, pipeline.weights);
  command
      .add_choice("--precision", pipeline.precision, precision_names,
                  "Run the embedders at this precision. The default is fp32; bf16 is about twice as fast, "
                  "and int8 three times")
      ->group("Networks");
  command
      .add_choice("--device", pipeline.device, device_names, "Run the embedders on this device. Default: cpu")
      ->group("Networks");
  command
      .add_integer("--batch", pipeline.batch,
                   "Embed this many images together. Default: 1 on a CPU, 32 with CUDA", 1, 1024)
      ->group("Networks");
  add_work_options(command, pipeline);
}

void add_work_options(Command& command, PipelineOptions& pipeline) {
  command
      .add_text("--cache",
                "Keep detections and embeddings in this folder for later runs. Default: "
                "$XDG_CACHE_HOME/anfe; none in anfe-predict",
                [&](const std::string& folder) {
                  pipeline.cache = folder;
                  pipeline.use_cache = true;
                })
      ->type_name("DIR")
      ->group("General");
  command
      .add_number(
          "--cache-limit", pipeline.cache_limit,
          fmt::format(
              "From now on, keep the cache below this size by dropping its oldest entries. At first: {}",
              default_cache_limit),
          least_cache_limit, greatest_cache_limit)
      ->type_name("GB")
      ->group("General");
  command
      .add_flag_callback(
          "--no-cache", [&] { pipeline.use_cache = false; }, "Neither read nor write the cache")
      ->group("General");
  command.add_jobs(pipeline.jobs);
}

void add_model_options(Command& command, ModelChoice& model) {
  command
      .add_path("-m,--model", model.path,
                "Use this file from anfe-build, or 'fast', which is anfenet alone. Default: the ready model")
      ->type_name("FILE");
  command.add_flag("--allow-unverified", model.allow_unverified,
                   "Use a model without fingerprints, such as the paper's authors'");
}

CLI::Option* add_sizes(Command& command, const std::string& flag, const std::vector<SetSize>& defaults,
                       const std::string& help, const std::function<void(std::vector<SetSize>)>& use) {
  std::vector<std::string> shown(defaults.size());
  std::ranges::transform(defaults, shown.begin(), [](SetSize size) { return to_string(size); });
  const auto parse_and_use = [use](const std::vector<std::string>& given) {
    std::vector<SetSize> sizes(given.size());
    std::ranges::transform(given, sizes.begin(), parse_size);
    use(std::move(sizes));
  };
  return command.add_list(flag, help, parse_and_use)->type_name("N,N")->default_str(join(shown, ","));
}

CLI::Option* add_sizes(Command& command, const std::string& flag, std::vector<SetSize>& sizes,
                       const std::string& help) {
  return add_sizes(command, flag, sizes, help,
                   [&sizes](std::vector<SetSize> given) { sizes = std::move(given); });
}

}  // namespace anfe::cli
