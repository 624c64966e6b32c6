#include "anfe/base/locations.hpp"

#include <dlfcn.h>

#include <cstdlib>

#include "anfe/base/file.hpp"

namespace anfe {

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

fs::path user_cache_folder() {
  if (const std::string base = environment_variable("XDG_CACHE_HOME"); !base.empty())
    return fs::path(base) / "anfe";
  const std::string home = environment_variable("HOME");
  if (home.empty()) throw Error("neither XDG_CACHE_HOME nor HOME is set, so there is no cache folder");
  return fs::path(home) / ".cache" / "anfe";
}

fs::path folder_of_library(const void* address) {
  Dl_info library{};
  dladdr(address, &library);
  return fs::canonical(library.dli_fname).parent_path();
}

fs::path library_folder() {
  static const char inside_this_library = 0;
  return folder_of_library(&inside_this_library);
}

fs::path shipped_folder() { return library_folder().parent_path() / "share" / "anfe"; }

}  // namespace anfe
