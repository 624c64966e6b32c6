#pragma once

#include <filesystem>
#include <vector>

namespace anfe {

struct WeightsOptions {
  std::filesystem::path folder;  ///< files here stand in for downloads; empty means `$ANFE_MODELS`
  std::vector<std::filesystem::path> catalogues;
};

}  // namespace anfe
