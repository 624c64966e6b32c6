#include "anfe/pipeline/pipeline.hpp"

#include "anfe/base/progress.hpp"
#include "anfe/image/codec.hpp"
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

EmbeddingSettings Pipeline::settings() const {
  const PipelineOptions& options = stages_->options;
  return {stages_->finder.settings(), *options.alignment, options.precision, options.device};
}

void Pipeline::process(InputImage input, const Sink& sink) const {
  Job job(*stages_, std::move(input));
  Job::embed_missing({&job, 1});
  const Delivery deliver = sink(job.result(), [&]() -> const Image& { return job.image(); });
  deliver();
}

void Pipeline::run(const Next& next, std::size_t count, const Sink& sink) const {
  Progress progress("images", count);
  const auto process_batch = [&](const std::vector<InputImage>& inputs) -> Delivery {
    std::vector<Job> jobs;
    jobs.reserve(inputs.size());
    for (const InputImage& input : inputs) jobs.emplace_back(*stages_, input);
    Job::embed_missing(jobs);
    std::vector<Delivery> deliveries;
    deliveries.reserve(jobs.size());
    for (Job& job : jobs) {
      deliveries.push_back(sink(job.result(), [&]() -> const Image& { return job.image(); }));
      job.release();
    }
    return [&progress, deliveries = std::move(deliveries)] {
      for (const Delivery& deliver : deliveries) deliver();
      progress.advance(deliveries.size());
    };
  };
  run_in_order(stages_->options.jobs, [&]() -> Task {
    std::vector<InputImage> inputs;
    while (std::ssize(inputs) < stages_->options.batch) {
      std::optional<InputImage> input = next();
      if (!input) break;
      inputs.push_back(std::move(*input));
    }
    if (inputs.empty()) return {};
    return [&process_batch, inputs = std::move(inputs)] { return process_batch(inputs); };
  });
}

void Pipeline::run(std::span<const Sample> samples, const Sink& sink, std::span<const cv::Mat> pixels) const {
  std::size_t taken = 0;
  const auto next = [&]() -> std::optional<InputImage> {
    if (taken == samples.size()) return std::nullopt;
    const std::size_t row = taken++;
    return InputImage{samples[row], pixels.empty() ? Image() : image_of_pixels(pixels[row])};
  };
  run(next, samples.size(), sink);
}

StageTimes Pipeline::times() const { return stages_->times(); }

}  // namespace anfe
