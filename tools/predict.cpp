#include "anfe/anfe.hpp"
#include "anfe/dataset/image_paths.hpp"
#include "cli/face_options.hpp"
#include "cli/prediction_output.hpp"

int main(int argc, char** argv) {
  using namespace anfe;
  cli::Command command("anfe-predict", "Labels every face in images, with a calibrated probability.",
                       "anfe-predict photos/ --format csv --min-confidence 0.9 > labels.csv");
  std::vector<fs::path> paths;
  fs::path draw_folder;
  bool null_separated = false;
  std::uint64_t seed = 0;

  cli::PredictionFormat format = cli::PredictionFormat::jsonl;
  ModelChoice model;
  PredictOptions options;
  PipelineOptions pipeline;
  command.add_paths("PATH", paths,
                    "Label these images and folders; '-', or none, reads a list from standard input");
  cli::add_model_options(command, model);
  command.add_choice("--format", format, cli::prediction_format_names,
                     "Print a JSON line for each image, which is the default, or a CSV row for each face");
  command.add_number("--min-confidence", options.min_confidence,
                     "Label a face 'uncertain' if its label is less probable than this", 0, 1);
  command.add_number(
      "--shortcut", options.shortcut,
      "Ask an ensemble's other embedders only if the first is less sure than this. Default: the model's", 0.5,
      1);
  command
      .add_option(
          "--rule", options.rule,
          "Use this rule of the model, such as mean, whitened, ensemble or cascade. Default: its best")
      ->type_name("NAME");
  command
      .add_text("--train-size", "Use the method that was trained on this many faces a class. Default: all",
                [&](const std::string& size) { options.train_size = parse_size(size); })
      ->type_name("N");
  command
      .add_path("--draw", draw_folder,
                "Write copies of the images, with each face's box and label, into this folder")
      ->type_name("DIR");
  command.add_flag("-0,--null", null_separated,
                   "Read paths on standard input that end with NUL, as find -print0 writes them");
  command.add_seed(seed)->description("This has no effect here, since nothing about a prediction is random");
  cli::add_pipeline_options(command, pipeline);

  return command.run({argv, argv + argc}, [&] {
    ImagePaths images({paths.begin(), paths.end()}, null_separated ? '\0' : '\n');
    options.annotate = !draw_folder.empty();
    const Predictor predictor(model, pipeline, options);
    cli::PredictionOutput output(format, draw_folder, predictor.unavailable());
    StatusCounts counts;
    const auto write = [&](const Prediction& prediction) {
      output.write(prediction);
      counts.add(prediction.status);
    };
    predictor.predict_each([&] { return images.next(); }, images.count(), write);
    note("{}", counts.in_words());
  });
}
