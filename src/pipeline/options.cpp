#include "anfe/pipeline/options.hpp"

#include <mutex>

#include "anfe/base/locations.hpp"
#include "anfe/base/notes.hpp"

namespace anfe {

FaceLimits PipelineOptions::limits() const {
  FaceLimits chosen{.allow_thumbnails = allow_thumbnails, .check_faces = check_faces};
  if (min_score) chosen.min_score = *min_score;
  if (min_size) chosen.min_size = *min_size;
  return chosen;
}

void check_options(const PipelineOptions& options) {
  check_range("min_score", options.limits().min_score, 0.05, 1);
  check_range("min_size", options.limits().min_size, 0, 100'000);
  check_range("batch", options.batch, 0, 1024);
  if (options.cache_limit)
    check_range("cache_limit", *options.cache_limit, least_cache_limit, greatest_cache_limit);
  check_range("jobs", options.jobs, 1, 1024);
}

fs::path PipelineOptions::cache_folder() const {
  if (!use_cache.value_or(true)) return "";
  try {
    return cache.empty() ? user_cache_folder() : cache;
  } catch (const Error& homeless) {
    static std::once_flag told;
    std::call_once(told, [&] { note("going on without the cache: {}", homeless.what()); });
    return "";
  }
}

}  // namespace anfe
