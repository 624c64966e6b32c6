#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace anfe {

/// An embedder's catalogue entry, as a model file carries it.
struct CarriedEntry {
  std::string name;
  std::string definition;
  std::filesystem::path model;
};

struct WeightsOptions {
  std::filesystem::path folder;  ///< files here stand in for downloads; empty means `$ANFE_MODELS`
  std::vector<std::filesystem::path> catalogues;
  std::vector<CarriedEntry> carried;  ///< ANFE sets these itself, when it opens a model
};

}  // namespace anfe
