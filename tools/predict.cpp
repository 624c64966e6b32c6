#include "anfe/report/predictions.hpp"
#include "cli/face_options.hpp"

int main(int argc, char** argv) {
  using namespace anfe;
  cli::Command command("anfe-predict", "Labels every face in images, with a calibrated probability.",
                       "anfe-predict photos/ --format csv --min-confidence 0.9 > labels.csv");
  std::vector<fs::path> paths;
  fs::path draw_folder;
  bool null_separated = false;
  std::uint64_t seed = 0;
  double shortcut = 1;
  PredictionFormat format = PredictionFormat::jsonl;
  PredictOptions options;
  PipelineOptions pipeline{.use_cache = false};
  command.add_paths("PATH", paths, "Images and folders; '-', or none, reads a list from standard input");
  cli::add_model_options(command, options.model);
  command.add_choice("--format", format, prediction_format_names,
                     "A JSON line for each image, or a CSV row for each face");
  command.add_number("--min-confidence", options.min_confidence, "A less probable label becomes 'uncertain'",
                     0, 1);
  const CLI::Option* shortcut_option =
      command
          .add_number(
              "--shortcut", shortcut,
              "Ask the other embedders only if the first is less sure than this. Default: the model's", 0.5,
              1)
          ->default_str("");
  command
      .add_option("--rule", options.rule,
                  "mean, whitened, ensemble, cascade or another of the model's. Default: its best")
      ->type_name("NAME");
  command
      .add_text("--train-size", "Default: all",
                [&](const std::string& size) { options.size = parse_size(size); })
      ->type_name("N");
  command.add_path("--draw", draw_folder, "Write annotated copies into this folder")->type_name("DIR");
  command.add_flag("-0,--null", null_separated, "Paths on standard input end with NUL, as from find -print0");
  command.add_seed(seed)->description("Accepted as in the other commands; predictions involve no chance");
  cli::add_pipeline_options(command, pipeline);

  return command.run({argv, argv + argc}, [&] {
    pipeline.limits.allow_thumbnails = command.count("--min-size") == 0;
    if (!shortcut_option->empty()) options.shortcut = shortcut;
    ImagePaths images({paths.begin(), paths.end()}, null_separated ? '\0' : '\n');
    Predictor predictor(options, pipeline);
    stream_predictions(predictor, images, format, draw_folder);
  });
}
