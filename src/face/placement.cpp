#include "placement.hpp"

#include <algorithm>

namespace anfe {

bool covers_centre(const Face& face, cv::Size image) { return face.box.contains(centre_of(image)); }

bool is_among(const Face& face, std::span<const Face> others) {
  return std::ranges::any_of(others, [&](const Face& other) { return same_face(face, other); });
}

bool is_wanted(const Face& face, const Search& search, cv::Size image) {
  return (!search.only_centre || covers_centre(face, image)) && !is_among(face, search.known);
}

bool is_portrait(std::span<const Face> faces, cv::Size image) {
  return faces.size() == 1 && covers_centre(faces[0], image) &&
         4 * faces[0].size() >= std::max(image.width, image.height);
}

}  // namespace anfe
