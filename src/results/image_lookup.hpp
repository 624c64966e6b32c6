#pragma once

#include <unordered_map>

#include "anfe/dataset/manifest.hpp"

namespace anfe {

/// Finds the images that a table's paths mean. The table may come from another machine.
class ImageLookup {
 public:
  ImageLookup(const std::vector<Sample>& samples, const fs::path& table);

  /// Nothing if the cell names an image outside the dataset. Throws if it fits several. Where the dataset
  /// gives several faces of the image, the row's box chooses among them.
  std::optional<std::size_t> find(const CsvReader& rows, const std::string& cell) const;

 private:
  std::optional<std::size_t> find_image(const CsvReader& rows, const std::string& cell) const;

  const std::vector<Sample>& samples_;
  TablePaths table_paths_;
  std::unordered_map<std::string, std::size_t> by_ending_;
  std::unordered_map<std::string, std::vector<std::size_t>> faces_in_;  // by path, the rows that give a face
};

}  // namespace anfe
