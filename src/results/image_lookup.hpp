#pragma once

#include <unordered_map>

#include "anfe/dataset/manifest.hpp"

namespace anfe {

/// Finds the images that a table's paths mean. The table may come from another machine.
class ImageLookup {
 public:
  ImageLookup(const std::vector<Sample>& samples, const fs::path& table);

  /// Nothing if the cell names an image outside the dataset. Throws if it fits several.
  std::optional<std::size_t> find(const CsvReader& rows, const std::string& cell) const;

 private:
  const std::vector<Sample>& samples_;
  TablePaths table_paths_;
  std::unordered_map<std::string, std::size_t> by_ending_;
};

}  // namespace anfe
