#pragma once

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "anfe/base/file.hpp"
#include "anfe/dataset/dataset.hpp"
#include "anfe/dataset/split_names.hpp"

namespace anfe {

/// All that a source lists, before missing files and bad labels are counted out, and how it was read.
struct Listing {
  std::vector<Sample> samples;           ///< a file may stand twice
  std::string layout;                    ///< "class folders"
  std::string persons_from;              ///< "the column subject_id"
  std::vector<std::string> remarks;      ///< on names that could have meant something, and were not used
  std::vector<std::string> passed_over;  ///< images in the source's folder that are not among the samples
};

Listing list_manifest(const fs::path& file, bool needs_labels);

// Each gives nothing if the folder is not in its layout.
std::optional<Listing> list_class_folders(const fs::path& folder);
std::optional<Listing> list_lfw(const fs::path& folder);
std::optional<Listing> list_fairface(const fs::path& folder);
std::optional<Listing> list_adience(const fs::path& folder);
std::optional<Listing> list_celeba(const fs::path& folder);

/// The images of a folder that has no label files and no class folders. They get labels if most are named as
/// in All-Age-Faces or UTKFace.
Listing list_by_file_names(const fs::path& folder);

/// Adds the age and the group that the file's name gives, if it is named as in All-Age-Faces or UTKFace. They
/// hold when such files are sorted into class folders. Returns the name's label.
Label add_columns_from_name(Sample& sample);

/// All-Age-Faces and UTKFace come in several versions, such as originals and crops, under the same file
/// names. Keeps one version of each face, and passes the others over. `version_of` gives the folder that
/// holds a sample's version.
void keep_one_version(Listing& listing, const std::function<std::string(const Sample&)>& version_of);

/// The names of the folders between `folder` and the file, which lies below it.
std::vector<std::string> folders_between(const fs::path& folder, const std::string& file);

/// The first few, and how many more there are: "a, b, c and 7 more".
std::string some_of(const std::set<std::string>& names);

/// Tells the user how `source` was read. `chosen` are the samples of `listing` that the run uses.
void note_listing(const fs::path& source, const Listing& listing, std::span<const Sample> chosen);

}  // namespace anfe
