#pragma once

#include "keywords.hpp"

// From Python's objects to ANFE's.
namespace anfe::python {

/// Nothing unless it is a `str` or a path.
std::optional<fs::path> as_path(nb::handle value);

/// One path, or any number of them.
std::vector<fs::path> as_paths(nb::handle value);

/// A copy in OpenCV's order of channels, from an array of grey, RGB or RGBA bytes.
cv::Mat as_pixels(nb::handle image);

/// Paths of datasets, what `embed` gave, images as arrays, or an array of embeddings. `labels` and `persons`
/// go with the last two.
Source as_source(nb::handle faces, nb::handle labels, nb::handle persons, const DatasetOptions& options);

}  // namespace anfe::python
