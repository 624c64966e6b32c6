#pragma once

#include "anfe/face/detector.hpp"

// Where a face stands in its picture, and among other faces.
namespace anfe {

inline cv::Point2f centre_of(cv::Size image) { return {image.width / 2.0F, image.height / 2.0F}; }

bool covers_centre(const Face& face, cv::Size image);
bool is_among(const Face& face, std::span<const Face> others);

/// Whether the face is where the search wants one, and not known yet.
bool is_wanted(const Face& face, const Search& search, cv::Size image);

/// Whether the picture is of one person: the only face covers the centre and a quarter of the longer side.
bool is_portrait(std::span<const Face> faces, cv::Size image);

}  // namespace anfe
