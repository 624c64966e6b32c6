#pragma once

#include <map>

#include "anfe/anfe.hpp"

namespace anfe::cli {

enum class PredictionFormat { jsonl, csv };
inline constexpr Named<PredictionFormat> prediction_format_names[] = {{"jsonl", PredictionFormat::jsonl},
                                                                      {"csv", PredictionFormat::csv}};

/// Writes each prediction to standard output as it comes: a JSON line for each image, or a CSV row for each
/// face and for each image without one. Annotated pictures go into `draw_folder`.
class PredictionOutput {
 public:
  /// Each JSON line names the `unavailable` networks.
  PredictionOutput(PredictionFormat format, fs::path draw_folder, std::vector<std::string> unavailable);

  void write(const Prediction& prediction);

 private:
  void write_annotated(const Prediction& prediction);

  PredictionFormat format_;
  fs::path draw_folder_;
  std::vector<std::string> unavailable_;
  std::map<std::string, std::size_t> last_number_;  // of the annotated pictures, by name
};

}  // namespace anfe::cli
