#pragma once

#include <set>
#include <string>
#include <vector>

namespace anfe {

/// What a box's four numbers are.
enum class BoxForm { corners, corner_and_size, centre_and_size };

/// The columns of a table that give its faces. A list is empty if the table lacks one of its columns.
struct FaceColumns {
  std::vector<std::string> box;
  BoxForm form = BoxForm::corners;
  std::vector<std::string> landmarks;  ///< ten columns, or the one that holds ten numbers
};

FaceColumns find_face_columns(const std::set<std::string>& columns);

}  // namespace anfe
