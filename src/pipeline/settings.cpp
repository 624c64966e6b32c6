#include "anfe/pipeline/settings.hpp"

#include "anfe/pipeline/json_forms.hpp"

namespace anfe {
namespace {

template <typename T>
void check_agrees(const char* option, const std::optional<T>& asked, const T& stored) {
  if (!asked || *asked == stored) return;
  throw UsageError("the embeddings were made with {} = {}; run anfe-embed again to change that", option,
                   to_text(as_json(stored)));
}

/// Nothing for an option that cannot be told from its default.
template <typename T>
std::optional<T> unless_default(const T& value, const T& by_default) {
  return value == by_default ? std::nullopt : std::optional(value);
}

}  // namespace

std::string to_string(const DetectionSettings& settings) { return to_text(as_json(settings)); }
std::string to_string(const EmbeddingSettings& settings) { return to_text(as_json(settings)); }

void check_options_agree(const EmbeddingSettings& stored, const PipelineOptions& options) {
  const FaceLimits& limits = stored.detection.limits;
  check_agrees("detectors", unless_default(options.detectors, {}), stored.detection.detectors);
  if (options.faces) check_agrees("faces", std::optional(std::vector{*options.faces}), stored.faces);
  check_agrees("align", options.alignment, stored.alignment);
  check_agrees("min_score", options.min_score, limits.min_score);
  check_agrees("min_size", options.min_size, limits.min_size);
  check_agrees("check_faces", unless_default(options.check_faces, true), limits.check_faces);
  check_agrees("precision", unless_default(options.precision, Precision::fp32), stored.precision);
}

}  // namespace anfe
