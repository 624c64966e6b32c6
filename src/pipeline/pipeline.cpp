#include "anfe/pipeline/pipeline.hpp"

#include "job.hpp"

namespace anfe {

Pipeline::Pipeline(const PipelineOptions& options) : stages_(std::make_unique<Stages>(options)) {}
Pipeline::~Pipeline() = default;

std::vector<EmbedderIdentity> Pipeline::embedders() const {
  std::vector<EmbedderIdentity> identities;
  identities.reserve(stages_->embedders.size());
  for (const auto& embedder : stages_->embedders) identities.push_back(embedder->identity());
  return identities;
}

Json Pipeline::settings() const {
  Json settings = stages_->finder.settings();
  settings["align"] = name_in(alignment_names, *stages_->options.alignment);
  settings["precision"] = name_in(precision_names, stages_->options.precision);
  settings["device"] = name_in(device_names, stages_->options.device);
  return settings;
}

void Pipeline::run(const Source& source, const Sink& sink) {
  run_in_order(stages_->options.jobs, [&]() -> Task {
    std::vector<Sample> samples;
    while (std::ssize(samples) < stages_->options.batch) {
      std::optional<Sample> sample = source();
      if (!sample) break;
      samples.push_back(std::move(*sample));
    }
    if (samples.empty()) return {};
    return [this, &sink, samples = std::move(samples)]() -> Delivery {
      std::vector<Job> jobs;
      jobs.reserve(samples.size());
      for (const Sample& sample : samples) jobs.emplace_back(*stages_, sample);
      Job::embed_missing(jobs);
      std::vector<Delivery> deliveries;
      deliveries.reserve(jobs.size());
      for (Job& job : jobs) {
        deliveries.push_back(sink(job.result(), [&]() -> const Image& { return job.image(); }));
        job.release();
      }
      return [deliveries = std::move(deliveries)] {
        for (const Delivery& deliver : deliveries) deliver();
      };
    };
  });
}

void Pipeline::run(const std::vector<Sample>& samples, const Sink& sink) {
  Progress progress("images", samples.size());
  auto next = samples.begin();
  run([&] { return next == samples.end() ? std::nullopt : std::optional(*next++); },
      [&](const ProcessedImage& result, const auto& image) -> Delivery {
        return [&progress, deliver = sink(result, image)] {
          deliver();
          progress.advance();
        };
      });
}

std::map<std::string, StageTime> Pipeline::times() const { return stages_->times(); }

}  // namespace anfe
