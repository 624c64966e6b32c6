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
  std::string advice;                    ///< how to get the labels that it lacks

  bool has_labels() const;
};

/// A manifest, or a folder in any layout. Throws if it has no labels, unless `options` accept that.
Listing list_source(const fs::path& source, const DatasetOptions& options);

/// The manifests through which `list_source` or `read_vector_index` would read the source.
std::vector<fs::path> tables_of(const fs::path& source);

/// Throws if the listing has images but no labels, unless `options` accept that.
void require_labels(const Listing& listing, const fs::path& source, const DatasetOptions& options);

Listing list_manifest(const fs::path& file, const DatasetOptions& options);

/// A manifest that need not have paths. Its samples are then named by their rows.
Listing list_index(const fs::path& file, const DatasetOptions& options);

/// Hugging Face's metadata.csv or metadata.jsonl, in the folder or else in each of its subfolders.
std::vector<fs::path> find_metadata(const fs::path& folder);
Listing list_metadata(const std::vector<fs::path>& tables, const DatasetOptions& options);

/// Metadata may have only captions or persons, and the folders' or files' names the rest. The listing that
/// has the labels, with its blanks filled from the other.
Listing combined(Listing metadata, Listing by_names);

// Each gives nothing if the folder is not in its layout.
std::optional<Listing> list_class_folders(const fs::path& folder, const ClassNames& class_names);
std::optional<Listing> list_lfw(const fs::path& folder);
std::optional<Listing> list_fairface(const fs::path& folder);
std::optional<Listing> list_adience(const fs::path& folder);
std::optional<Listing> list_celeba(const fs::path& folder);

/// The images of a folder that has no label files and no class folders. They get labels if most are named as
/// in All-Age-Faces, UTKFace, AgeDB or AFAD.
Listing list_by_file_names(const fs::path& folder);

/// Adds the age, the group and the person that the file's name gives, if it is named as in one of those. They
/// hold when such files are sorted into class folders. Returns the name's label.
Label add_columns_from_name(Sample& sample);

/// Those benchmarks come in several versions, such as originals and crops, under the same file names. Keeps
/// one version of each face, and passes the others over. `version_of` gives the folder that holds a sample's
/// version.
void keep_one_version(Listing& listing, const std::function<std::string(const Sample&)>& version_of);

/// The first few, and how many more there are: "a, b, c and 7 more".
std::string some_of(const std::set<std::string>& names);

/// Tells the user how `source` was read. `chosen` are the samples of `listing` that the run uses.
void note_listing(const fs::path& source, const Listing& listing, std::span<const Sample> chosen);

}  // namespace anfe
