#include "stages.hpp"

#include <malloc.h>

namespace anfe {
namespace {

/// Part of every cache key. Raise it when decoding, detection or alignment starts to give other results.
constexpr int pipeline_version = 4;

/// On a CPU, batches gain nothing, and would make a face's last digits depend on its neighbours.
constexpr int gpu_batch = 32;

PipelineOptions with_defaults(PipelineOptions options) {
  check_options(options);
  if (options.detectors.empty()) options.detectors = default_detectors;
  if (!options.embedders) options.embedders = default_embedders;
  if (!options.alignment) options.alignment = Alignment::own;
  if (options.batch == 0) options.batch = options.device == Device::cuda ? gpu_batch : 1;
  check_engine({options.precision, options.device});
  return options;
}

/// A wrong name does not wait for a download, and all weights that cannot be had are named at once.
WeightsStore store_with_embedders(const PipelineOptions& options) {
  WeightsStore store(options.weights);
  check_embedder_names(*options.embedders, store);
  std::vector<std::string> networks = options.detectors;
  const EmbedderOptions crops{*options.alignment, least_located(options.detectors)};
  for (const std::string& name : *options.embedders)
    std::ranges::copy(weights_needed_by(name, store, crops), std::back_inserter(networks));
  store.download_missing(networks);
  return store;
}

/// An embedder's fingerprint leaves out the landmark predictor, as it does the detector, but its vectors
/// depend on it.
std::string digests_of(const std::vector<std::string>& networks, const WeightsStore& store) {
  std::string digests;
  for (const std::string& name : networks) digests += store.fetch(store.entry(name)).sha256;
  return digests;
}

}  // namespace

Stages::Stages(const PipelineOptions& given)
    : options(with_defaults(given)),
      store(store_with_embedders(options)),
      finder(options.detectors, options.limits(), store),
      cache(options.cache_folder(), options.cache_limit),
      finder_key(fmt::format("{} {}", pipeline_version, to_string(finder.settings()))) {
  const EmbedderOptions embedder_options{
      *options.alignment, finder.locates(), {options.precision, options.device, options.jobs}, options.batch};
  for (const std::string& name : distinct_names(*options.embedders)) {
    embedders.push_back(make_embedder(name, store, embedder_options));
    embedder_keys.push_back(fmt::format("{} {} {} {} {} {}", pipeline_version,
                                        embedders.back()->identity().fingerprint,
                                        digests_of(weights_needed_by(name, store, embedder_options), store),
                                        name_in(precision_names, options.precision),
                                        name_in(device_names, options.device), options.batch > 1));
  }
}

bool Stages::is_on_demand(std::size_t embedder) const {
  return std::ranges::count(options.on_demand.embedders, embedders[embedder]->identity().name) > 0;
}

void Stages::load_embedders() {
  std::call_once(loading_, [&] {
    parallel_for(embedders.size(), options.jobs, [&](std::size_t i) {
      if (!is_on_demand(i)) embedders[i]->load();
    });
    malloc_trim(0);  // loading goes through several copies of the weights
  });
}

void Stages::add_time(const std::string& stage, std::size_t count, const Stopwatch& watch) {
  const double seconds = watch.seconds();
  const std::scoped_lock lock(times_mutex_);
  times_[stage].count += count;
  times_[stage].seconds += seconds;
}

StageTimes Stages::times() const {
  const std::scoped_lock lock(times_mutex_);
  return times_;
}

}  // namespace anfe
