#include "anfe/pipeline/options.hpp"

#include "anfe/base/locations.hpp"

namespace anfe {

fs::path PipelineOptions::cache_folder() const {
  return !use_cache ? "" : cache.empty() ? user_cache_folder() : cache;
}

}  // namespace anfe
