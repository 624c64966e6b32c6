#include "anfe/pipeline/options.hpp"

#include <mutex>

#include "anfe/base/console.hpp"
#include "anfe/base/locations.hpp"

namespace anfe {

fs::path PipelineOptions::cache_folder() const {
  if (!use_cache) return "";
  try {
    return cache.empty() ? user_cache_folder() : cache;
  } catch (const Error& homeless) {
    static std::once_flag told;
    std::call_once(told, [&] { note("going on without the cache: {}", homeless.what()); });
    return "";
  }
}

}  // namespace anfe
