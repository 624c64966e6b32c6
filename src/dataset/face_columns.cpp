// The names under which tables give a face. Adience's x, y, dx and dy are not among them, for they refer to
// the photos from which its images were cut.
#include "face_columns.hpp"

#include <algorithm>

namespace anfe {
namespace {

using Names = std::vector<std::string>;
using Columns = std::set<std::string>;

const Names prefixes = {"face_", "bbox_", "box_", ""};

/// Left, top, right and bottom.
const std::vector<Names> edge_names = {{"x_min", "y_min", "x_max", "y_max"},
                                       {"xmin", "ymin", "xmax", "ymax"},
                                       {"min_x", "min_y", "max_x", "max_y"},
                                       {"x0", "y0", "x1", "y1"},
                                       {"x1", "y1", "x2", "y2"},
                                       {"x_1", "y_1", "x_2", "y_2"},
                                       {"left", "top", "right", "bottom"},
                                       {"x", "y", "x2", "y2"}};
const std::vector<Names> centre_names = {
    {"x_center", "y_center"}, {"x_centre", "y_centre"}, {"center_x", "center_y"}, {"cx", "cy"}};
const std::vector<Names> size_names = {{"w", "h"}, {"width", "height"}};

/// Each has a column that ends in `_x`, and one in `_y`.
const std::vector<Names> point_names = {{"lefteye", "righteye", "nose", "leftmouth", "rightmouth"},
                                        {"left_eye", "right_eye", "nose", "left_mouth", "right_mouth"},
                                        {"left_eye", "right_eye", "nose", "mouth_left", "mouth_right"}};

bool has_all(const Columns& columns, const Names& names) {
  return std::ranges::all_of(names, [&](const std::string& name) { return columns.contains(name); });
}

/// Corners come first, since a width and a height beside them are the image's.
std::vector<FaceColumns> box_spellings() {
  std::vector<FaceColumns> spellings;
  spellings.reserve(edge_names.size());
  for (const Names& edges : edge_names) spellings.push_back({edges, BoxForm::corners});
  for (const Names& size : size_names) {
    for (const Names& edges : edge_names)
      spellings.push_back({{edges[0], edges[1], size[0], size[1]}, BoxForm::corner_and_size});
    for (const Names& centre : centre_names)
      spellings.push_back({{centre[0], centre[1], size[0], size[1]}, BoxForm::centre_and_size});
  }
  return spellings;
}

FaceColumns find_box(Columns columns) {
  // Where the numbers go on, they count points.
  if (columns.contains("x3") || columns.contains("x_3")) {
    for (const char* name : {"x0", "x1", "x_1", "x2"}) columns.erase(name);
  }
  for (const std::string& prefix : prefixes) {
    for (FaceColumns& spelling : box_spellings()) {
      for (std::string& name : spelling.box) name.insert(0, prefix);
      if (has_all(columns, spelling.box)) return spelling;
    }
  }
  return {};
}

Names find_landmarks(const Columns& columns) {
  for (const Names& points : point_names) {
    Names names;
    for (const std::string& point : points) names.insert(names.end(), {point + "_x", point + "_y"});
    if (has_all(columns, names)) return names;
  }
  return columns.contains("landmarks") ? Names{"landmarks"} : Names();
}

}  // namespace

FaceColumns find_face_columns(const Columns& columns) {
  FaceColumns found = find_box(columns);
  found.landmarks = find_landmarks(columns);
  return found;
}

}  // namespace anfe
