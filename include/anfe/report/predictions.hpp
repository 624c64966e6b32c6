#pragma once

#include "anfe/dataset/image_paths.hpp"
#include "anfe/experiment/predict.hpp"

namespace anfe {

enum class PredictionFormat { jsonl, csv };
inline constexpr Named<PredictionFormat> prediction_format_names[] = {{"jsonl", PredictionFormat::jsonl},
                                                                      {"csv", PredictionFormat::csv}};

/// Writes each prediction to standard output as it is ready: a JSON line for each image, or a CSV row for
/// each face and for each image without one. With `draw_folder`, it also writes annotated copies there.
void stream_predictions(Predictor& predictor, ImagePaths& paths, PredictionFormat format,
                        const fs::path& draw_folder);

}  // namespace anfe
