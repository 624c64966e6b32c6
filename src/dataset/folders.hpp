#pragma once

#include <optional>
#include <string>
#include <vector>

#include "anfe/base/file.hpp"
#include "anfe/dataset/class_names.hpp"

// What a dataset's folders and their names mean, in any layout.
namespace anfe {

/// A word for a heap of files, perhaps with a number: "images", "batch_2".
bool is_heap_name(const std::string& name);

using FolderNames = std::vector<std::string>;

/// The names of the folders between `folder` and the file, which lies below it.
FolderNames folders_between(const fs::path& folder, const std::string& file);

/// How many names all of the lists start with.
std::size_t shared_levels(const std::vector<FolderNames>& lists);

/// The folder, and then each that it merely wraps, as an unpacked archive does: its only subfolder with
/// images.
std::vector<fs::path> unwrap(const fs::path& folder);

/// Goes down from `folder` for as long as a subfolder has one of the names. Archives often double a folder.
fs::path descend(fs::path folder, const std::vector<std::string>& names);

struct ClassFolder {
  fs::path path;
  Label label = Label::unknown;
  std::string split;   ///< if its name has that too, as in "train_female"
  std::string person;  ///< the rest of its name, if that may be a person's, as in "ada_female"
};

/// The subfolders that are named for a class: "female", "Male Faces", "0_women".
std::vector<ClassFolder> find_class_folders(const fs::path& parent, const LabelReader& label_of);

}  // namespace anfe
