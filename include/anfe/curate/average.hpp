#pragma once

#include <span>

#include "anfe/pipeline/embedded_dataset.hpp"

namespace anfe {

/// The head, level and centred in a square of this side.
cv::Mat portrait_of(const Image& image, const Face& face, int side);

/// From an image's positions to those in the portrait of its accepted face.
Transform portrait_transform(const Image& image, const Outcome& outcome, int side);

/// The portrait of an image's accepted face; empty if the file is gone or no longer has that digest.
cv::Mat read_portrait(const Sample& sample, const Outcome& outcome, int side);

/// The pixel average of the portraits of these rows; empty if none can be read.
cv::Mat average_portrait(std::span<const Sample> samples, std::span<const Outcome> outcomes, const Rows& rows,
                         int side);

struct AverageOptions {
  int side = 192;
  std::size_t faces_each = 0;  ///< 0: one picture of all a class's faces
  std::size_t count = 0;       ///< pictures a class; 0: as many as can be made with no face in two
  std::uint64_t seed = 0;
  int jobs = available_cores();
};

/// Writes `female.jpg` and `male.jpg`, or with `faces_each` class folders of composites. Never replaces
/// another image. Returns the files.
std::vector<fs::path> write_averages(const EmbeddedDataset& detected, const fs::path& folder,
                                     const AverageOptions& options);

}  // namespace anfe
