#include "anfe/pipeline/pipeline.hpp"

#include <malloc.h>

#include <algorithm>
#include <opencv2/core/utility.hpp>

#include "anfe/base/digest.hpp"
#include "anfe/base/locations.hpp"
#include "anfe/image/codec.hpp"
#include "packing.hpp"

namespace anfe {
namespace {

/// Part of every cache key. Raise it when decoding, detection or alignment starts to give other results.
constexpr int pipeline_version = 1;

/// On a CPU, batches gain nothing, and would make a face's last digits depend on its neighbours.
constexpr int gpu_batch = 32;

PipelineOptions with_defaults(PipelineOptions options) {
  if (options.detectors.empty()) options.detectors = default_detectors;
  if (!options.embedders) options.embedders = default_embedders;
  if (!options.alignment) options.alignment = Alignment::own;
  if (options.batch == 0) options.batch = options.device == Device::cuda ? gpu_batch : 1;
  check_engine({options.precision, options.device});
  return options;
}

/// A wrong name should not have to wait for the detectors' download.
WeightsStore store_with_embedders(const PipelineOptions& options) {
  WeightsStore store(options.weights);
  check_embedder_names(*options.embedders, store);
  return store;
}

}  // namespace

fs::path PipelineOptions::cache_folder() const {
  return !use_cache ? "" : cache.empty() ? user_cache_folder() : cache;
}

/// One image on its way through. The file is decoded only if the cache lacks something.
class Pipeline::Job {
 public:
  struct Wanted {
    std::size_t embedder;
    std::size_t face;
    std::string key;
    cv::Mat crop;
  };

  ProcessedImage result;
  std::vector<Wanted> wanted;

  Job(Pipeline& pipeline, Sample sample) : result{.sample = std::move(sample)}, pipeline_(pipeline) {
    if (!attempt([&] { read(); })) return;
    detect();
    const std::vector<Face>& faces = result.outcome.detection.faces;
    result.embeddings.assign(pipeline.embedders_.size(), std::vector<Embedding>(faces.size()));
    for (std::size_t e = 0; e < result.embeddings.size(); ++e) {
      for (std::size_t f = 0; f < faces.size(); ++f) {
        std::string key = key_of(pipeline.embedder_keys_[e] + pack(faces[f]));
        if (const auto kept = pipeline.cache_.get(key)) {
          result.embeddings[e][f] = unpack_floats(*kept);
          continue;
        }
        pipeline.load_networks();
        const Image& pixels = image();
        const Stopwatch watch;
        wanted.push_back({e, f, std::move(key), pipeline.embedders_[e]->crop(pixels, faces[f])});
        pipeline.add_time("align", 1, watch);
      }
    }
    if (pipeline.options_.batch > 1) release();  // a batch holds only the crops
  }

  void release() {
    std::string().swap(bytes_);
    image_.reset();
  }

  const Image& image() {
    if (image_) return *image_;
    if (bytes_.empty()) bytes_ = read_file(result.sample.path, max_image_bytes);
    const Stopwatch watch;
    image_ = decode_image(bytes_);
    pipeline_.add_time("decode", 1, watch);
    return *image_;
  }

 private:
  /// A file that cannot be read or decoded is a result, and the run goes on.
  bool attempt(const std::function<void()>& step) {
    try {
      step();
      return true;
    } catch (const Error& error) {
      std::string_view reason = error.what();
      if (reason.starts_with(result.sample.path + ": ")) reason.remove_prefix(result.sample.path.size() + 2);
      result.outcome.detection = {
          dynamic_cast<const TooLarge*>(&error) ? Status::too_large : Status::unreadable,
          std::string(reason)};
      return false;
    }
  }

  void read() {
    const Stopwatch watch;
    bytes_ = read_file(result.sample.path, max_image_bytes);
    content_ = sha256(bytes_);
    result.outcome.digest = content_.substr(0, 16);
    pipeline_.add_time("read", 1, watch);
  }

  void detect() {
    const FaceRule rule = pipeline_.options_.faces.value_or(
        result.sample.subject_in_centre ? FaceRule::central : FaceRule::one);
    const std::string key = key_of(pipeline_.finder_key_ + name_in(face_rule_names, rule));
    if (const auto kept = pipeline_.cache_.get(key)) {
      result.outcome.detection = unpack_detection(*kept);
    } else if (attempt([&] { image(); })) {
      const Stopwatch watch;
      result.outcome.detection = pipeline_.finder_.find(*image_, rule);
      pipeline_.add_time("detect", 1, watch);
      pipeline_.cache_.put(key, pack(result.outcome.detection));
    }
  }

  std::string key_of(const std::string& step) const { return content_.substr(0, 32) + short_digest(step); }

  Pipeline& pipeline_;
  std::string bytes_;
  std::string content_;
  std::optional<Image> image_;
};

Pipeline::Pipeline(const PipelineOptions& options)
    : options_(with_defaults(options)),
      store_(store_with_embedders(options_)),
      finder_(options_.detectors, options_.limits, store_),
      finder_key_(fmt::format("{} {}", pipeline_version, to_text(finder_.settings()))),
      cache_(options_.cache_folder()) {
  cv::setNumThreads(0);  // images run in parallel instead
  const EmbedderOptions embedder_options{*options_.alignment,
                                         finder_.locates(),
                                         {options_.precision, options_.device, options_.jobs},
                                         options_.batch};
  std::vector<std::string> names;
  for (const std::string& name : *options_.embedders) {
    if (std::ranges::count(names, lower_case(name)) == 0) names.push_back(lower_case(name));
  }
  for (const std::string& name : names) {
    embedders_.push_back(make_embedder(name, store_, embedder_options));
    embedder_keys_.push_back(fmt::format("{} {} {} {} {}", pipeline_version,
                                         embedders_.back()->identity().fingerprint,
                                         name_in(precision_names, options_.precision),
                                         name_in(device_names, options_.device), options_.batch > 1));
  }
}

std::vector<EmbedderIdentity> Pipeline::embedders() const {
  std::vector<EmbedderIdentity> identities;
  identities.reserve(embedders_.size());
  for (const auto& embedder : embedders_) identities.push_back(embedder->identity());
  return identities;
}

Json Pipeline::settings() const {
  Json settings = finder_.settings();
  settings["align"] = name_in(alignment_names, *options_.alignment);
  settings["precision"] = name_in(precision_names, options_.precision);
  settings["device"] = name_in(device_names, options_.device);
  return settings;
}

void Pipeline::load_networks() {
  std::call_once(loading_, [&] {
    parallel_for(embedders_.size(), options_.jobs, [&](std::size_t i) { embedders_[i]->load(); });
    malloc_trim(0);  // loading goes through several copies of the weights
  });
}

void Pipeline::embed_missing(std::vector<Job>& jobs) {
  for (std::size_t e = 0; e < embedders_.size(); ++e) {
    std::vector<cv::Mat> crops;
    for (Job& job : jobs) {
      std::erase_if(job.wanted, [&](const Job::Wanted& wanted) {
        return wanted.embedder == e && still_needs && !still_needs(e, job.result, wanted.face);
      });
      for (const Job::Wanted& wanted : job.wanted) {
        if (wanted.embedder == e) crops.push_back(wanted.crop);
      }
    }
    if (crops.empty()) continue;
    const Stopwatch watch;
    std::vector<Embedding> embeddings = embedders_[e]->embed(crops);
    add_time(embedders_[e]->identity().name, crops.size(), watch);

    auto next = embeddings.begin();
    for (Job& job : jobs) {
      for (const Job::Wanted& wanted : job.wanted) {
        if (wanted.embedder != e) continue;
        cache_.put(wanted.key, pack(*next));
        job.result.embeddings[e][wanted.face] = std::move(*next++);
      }
    }
  }
}

void Pipeline::run(const Source& source, const Sink& sink) {
  run_in_order(options_.jobs, [&]() -> Task {
    std::vector<Sample> samples;
    while (std::ssize(samples) < options_.batch) {
      std::optional<Sample> sample = source();
      if (!sample) break;
      samples.push_back(std::move(*sample));
    }
    if (samples.empty()) return {};
    return [this, &sink, samples = std::move(samples)]() -> Delivery {
      std::vector<Job> jobs;
      jobs.reserve(samples.size());
      for (const Sample& sample : samples) jobs.emplace_back(*this, sample);
      embed_missing(jobs);
      std::vector<Delivery> deliveries;
      deliveries.reserve(jobs.size());
      for (Job& job : jobs) {
        deliveries.push_back(sink(job.result, [&]() -> const Image& { return job.image(); }));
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

void Pipeline::add_time(const std::string& stage, std::size_t count, const Stopwatch& watch) {
  const double seconds = watch.seconds();
  const std::scoped_lock lock(times_mutex_);
  times_[stage].count += count;
  times_[stage].seconds += seconds;
}

std::map<std::string, StageTime> Pipeline::times() const {
  const std::scoped_lock lock(times_mutex_);
  return times_;
}

}  // namespace anfe
