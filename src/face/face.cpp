#include "anfe/face/face.hpp"

#include <algorithm>

namespace anfe {

Face apply(const Transform& transform, Face face) {
  face.box = apply(transform, face.box);
  if (face.landmarks) {
    for (cv::Point2f& point : *face.landmarks) point = apply(transform, point);
  }
  return face;
}

cv::Rect2f restyle(const cv::Rect2f& box, BoxStyle from, BoxStyle to) {
  if (from == to) return box;
  // In widths of the tall box.
  constexpr float square_side = 1.09F, square_drop = 0.08F, tall_height = 1.3F;
  const float width = from == BoxStyle::tall ? box.width : box.width / square_side;
  const cv::Point2f drop(0, square_drop * width);
  return to == BoxStyle::square ? box_around(centre_of(box) + drop, square_side * width, square_side * width)
                                : box_around(centre_of(box) - drop, width, tall_height * width);
}

bool same_face(const Face& a, const Face& b) {
  const float shared = (a.box & b.box).area();
  const auto [smaller, larger] = std::minmax({a.box.area(), b.box.area()});
  return shared > 0.35F * (smaller + larger - shared) || (shared > 0.8F * smaller && smaller > 0.1F * larger);
}

std::vector<Face> drop_repeats(std::vector<Face> faces) {
  std::ranges::stable_sort(faces, std::greater(), &Face::score);
  std::vector<Face> kept;
  for (const Face& face : faces) {
    if (std::ranges::none_of(kept, [&](const Face& surer) { return same_face(face, surer); }))
      kept.push_back(face);
  }
  return kept;
}

}  // namespace anfe
