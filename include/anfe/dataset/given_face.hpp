#pragma once

#include <array>
#include <set>

#include "anfe/dataset/dataset.hpp"

// The faces that a manifest gives by a box or by landmarks, and that no detector needs to look for.
namespace anfe {

/// Holds a sample's face in one form, however its manifest spells it: four numbers for the box, ten for the
/// landmarks, or both. Rows of one image are different faces if they differ in this cell.
inline const std::string given_face_column = "given_face";

/// It has a box, landmarks or both. Each is in pixels of the upright image, or in fractions of its sides.
struct GivenFace {
  std::optional<std::array<double, 4>> box;  ///< left, top, width and height; it may be empty
  std::optional<std::array<double, 10>>
      landmarks;  ///< x and y of both eyes, the nose and the mouth's corners
};

/// No face is so small that these could be pixels.
bool are_fractions(std::span<const double> coordinates);

/// Fills in the column `given_face` from the other columns of one source, and says so in a note.
void read_given_faces(std::vector<Sample>& samples, std::optional<Boxes> boxes, const std::string& source);

inline bool has_given_face(const Sample& sample) { return !sample.cell(given_face_column).empty(); }

/// Throws if the cell has another form.
std::optional<GivenFace> given_face_of(const Sample& sample);

/// Those of a table's columns that give its faces' boxes and landmarks.
std::vector<std::string> face_columns_among(const std::set<std::string>& columns);

}  // namespace anfe
