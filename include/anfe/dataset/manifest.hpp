#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "anfe/base/csv.hpp"
#include "anfe/dataset/dataset.hpp"

namespace anfe {

/// The names under which tables give an image, its label and its person.
inline const ColumnNames path_column = {"path",     "file",      "filename", "file_name",
                                        "filepath", "file_path", "image",    "image_path"};
inline const ColumnNames label_column = {"label", "gender", "sex", "class"};
inline const ColumnNames person_column = {
    "person",         "person_id",  "personid",      "person-id",  "person_name", "identity",
    "identity_id",    "subject",    "subject_id",    "subjectid",  "subject-id",  "participant",
    "participant_id", "individual", "individual_id", "patient_id", "celeb_id"};

/// Whether it is one of the ways in which programs write an empty cell, such as "NA". Taken as a name, that
/// would make all unknown persons one.
bool means_nothing(const std::string& cell);

/// The `digest` cell for a file of this SHA-256. It starts with letters, or a spreadsheet could take it for a
/// number.
inline std::string digest_cell(const std::string& sha256) { return "sha256:" + sha256.substr(0, 16); }

/// Every row as it stands, in order. In the file, `path` and `duplicate_of` start at its folder.
std::vector<Sample> read_manifest(const std::filesystem::path& file, const DatasetOptions& options = {});

/// Columns that a file adds to a manifest's. They replace a sample's columns of the same names.
struct ExtraColumns {
  std::vector<std::string> names;
  std::function<std::vector<std::string>(std::size_t sample)> cells;
};

/// Calls `visit` with each row of an open table, whose relative paths start at `folder`.
void for_each_sample(CsvReader& rows, const std::filesystem::path& folder,
                     const std::vector<std::string>& extra_names, const std::function<void(Sample&&)>& visit);

/// The text of a manifest that will lie in `folder`. Columns that no sample uses are left out.
std::string manifest_text(const std::vector<Sample>& samples, const std::filesystem::path& folder,
                          const ExtraColumns& extra = {});

void write_manifest(const std::filesystem::path& file, const std::vector<Sample>& samples);

/// Turns the paths in a table into ones that open from the working folder, and back.
class TablePaths {
 public:
  /// `folder` holds the table.
  explicit TablePaths(const std::filesystem::path& folder);

  std::string from_cell(const std::string& cell) const;
  std::string to_cell(const std::string& path) const;

 private:
  std::filesystem::path folder_;
  std::filesystem::path real_folder_;  // `..` starts here, also when the folder was reached by a link
  std::filesystem::path working_folder_;
};

}  // namespace anfe
