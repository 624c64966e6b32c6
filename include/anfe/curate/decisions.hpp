#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>

#include "anfe/base/lazy.hpp"
#include "anfe/dataset/draw.hpp"
#include "anfe/dataset/manifest.hpp"
#include "anfe/dataset/marks.hpp"

namespace anfe {

/// How a decisions file names an image. The file is saved wherever the browser likes, so paths start at the
/// dataset: at its folder, or its manifest's. Bytes that are not UTF-8 are spelt out.
class DecisionPaths {
 public:
  explicit DecisionPaths(const std::filesystem::path& dataset);

  std::string cell_of(const std::string& path) const { return printable(paths_.to_cell(path)); }

  /// The same for a cell that may be written another way, such as with backslashes or from the root.
  std::string normalised(const std::string& cell) const { return cell_of(paths_.from_cell(cell)); }

 private:
  TablePaths paths_;
};

/// The `digest` cell for a file of this SHA-256. It also names the face, if the sample gives one.
std::string face_digest_cell(const std::string& sha256, const Sample& sample);

/// One reviewer's file.
struct Decisions {
  std::map<std::size_t, Decision> by_row;
  std::size_t unmatched = 0;  ///< decisions on images that the dataset does not have
};

/// Finds each decision's image by its digest, so that images may move and a replaced one gets no old
/// decision. The path chooses among identical files, and serves alone where a row has no digest.
class DecisionReader {
 public:
  /// `samples` come from `dataset`, and must outlive the reader.
  DecisionReader(const std::filesystem::path& dataset, const std::vector<Sample>& samples);

  /// Throws if the file contradicts itself, or none of its decisions is on an image of the dataset.
  Decisions read(const std::filesystem::path& file) const;

 private:
  using Index = std::unordered_map<std::string, Rows>;

  Rows rows_of(const std::string& path, const std::string& digest) const;

  const std::vector<Sample>& samples_;
  DecisionPaths paths_;
  Index by_path_;
  Lazy<Index> by_digest_;
};

}  // namespace anfe
