#include "anfe/pipeline/face_times.hpp"

#include <cmath>

#include "anfe/base/digest.hpp"
#include "anfe/base/json.hpp"
#include "anfe/pipeline/cache.hpp"
#include "anfe/pipeline/pipeline.hpp"

namespace anfe {
namespace {

constexpr std::size_t faces_timed = 8;

std::map<std::string, double> measure(const std::vector<Sample>& samples, PipelineOptions options) {
  options.use_cache = false;
  options.jobs = 1;
  const Pipeline pipeline(options);
  const Pipeline::Sink ignore = [](const auto& /*result*/, const auto& /*image*/) { return [] {}; };
  pipeline.process({samples.front()}, ignore);  // loads the networks
  StageTimes before = pipeline.times();
  pipeline.run(samples, ignore);
  std::map<std::string, double> by_stage;
  for (const auto& [stage, time] : pipeline.times())
    by_stage[stage] =
        (time.seconds - before[stage].seconds) / std::max<std::size_t>(time.count - before[stage].count, 1);
  return by_stage;
}

}  // namespace

FaceTimes::FaceTimes(const EmbeddedDataset& embedded, PipelineOptions pipeline) {
  const Rows accepted = embedded.accepted();
  if (embedded.times.empty() || accepted.empty()) return;
  std::string decisive = "face times " + to_string(embedded.settings);
  for (const EmbedderIdentity& embedder : embedded.embedders)
    decisive += embedder.name + embedder.fingerprint;
  std::vector<Sample> samples;
  const std::size_t count = std::min(faces_timed, accepted.size());
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t row = accepted[i * accepted.size() / count];
    samples.push_back(embedded.samples()[row]);
    decisive += embedded.outcomes[row].digest;
  }
  Cache cache(pipeline.cache_folder());
  if (const auto kept = cache.get(sha256(decisive))) {
    Json::parse(*kept).get_to(by_stage_);
    return;
  }
  pipeline.detectors = embedded.settings.detection.detectors;
  by_stage_ = measure(samples, std::move(pipeline));
  cache.put(sha256(decisive), to_text(by_stage_));
}

double FaceTimes::seconds(const std::vector<std::string>& embedders) const {
  const auto of = [&](const std::string& stage) {
    return by_stage_.contains(stage) ? by_stage_.at(stage) : NAN;
  };
  double total = of("read") + of("decode") + of("detect");
  for (const std::string& name : embedders) total += of("align") + of(name);
  return total;
}

}  // namespace anfe
