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

/// "KEY=VALUE" for each item of a dictionary, or of text such as "a=b,c=d". `name` is the argument's.
std::vector<std::string> as_pairs(nb::handle value, const char* name);

/// Paths of datasets, what `embed` gave, images as arrays, or an array of embeddings. `labels` and `persons`
/// go with the last two. For the first two, `labels` may say what the class names mean.
Source as_source(nb::handle faces, nb::handle labels, nb::handle persons, DatasetOptions options);

}  // namespace anfe::python
