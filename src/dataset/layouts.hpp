#pragma once

#include <optional>
#include <vector>

#include "anfe/base/file.hpp"
#include "anfe/dataset/dataset.hpp"

namespace anfe {

/// All that a layout lists, before missing files and bad labels are counted out; nothing if the folder
/// is not in that layout. A file may stand twice.
using Listing = std::optional<std::vector<Sample>>;

Listing list_class_folders(const fs::path& folder);
Listing list_lfw(const fs::path& folder);
Listing list_fairface(const fs::path& folder);
Listing list_adience(const fs::path& folder);
Listing list_celeba(const fs::path& folder);

/// The images of a folder that has no label files and no class folders. They get labels if most are named as
/// in All-Age-Faces or UTKFace.
std::vector<Sample> list_by_file_names(const fs::path& folder);

/// `age_band`, if the file is named as in All-Age-Faces. It holds when such files are sorted into class
/// folders.
void add_all_age_faces_columns(Sample& sample);

}  // namespace anfe
