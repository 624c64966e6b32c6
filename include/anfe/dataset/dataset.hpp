#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "anfe/base/json.hpp"
#include "anfe/dataset/label.hpp"

namespace anfe {

struct Sample {
  std::string path;  ///< opens from the working folder
  Label label = Label::unknown;
  bool subject_in_centre = false;  ///< bystanders are expected, so the central face is the default
  std::optional<int> fold;
  std::string person;  ///< empty if unknown
  std::string split;
  std::map<std::string, std::string> columns;  ///< groups and any other facts, by column name

  /// One of `columns`; empty if it is absent.
  const std::string& cell(const std::string& column) const;
};

/// What a dataset lists but cannot be used.
struct Omissions {
  std::size_t missing_files = 0;
  std::size_t unknown_labels = 0;
  std::size_t conflicting_labels = 0;
  std::size_t repeats = 0;  ///< a file that was listed before, with the same label

  Omissions& operator+=(const Omissions& other);

  /// "2 missing files, 1 repeated row"; empty if there are none.
  std::string in_words() const;
};

Json to_json(const Omissions& omitted);
Omissions omissions_from_json(const Json& json);

struct Dataset {
  std::vector<Sample> samples;
  Omissions omitted;
};

struct DatasetOptions {
  std::string split;  ///< keep only this part; empty keeps all
  std::optional<int> fold;
  bool keep_unlabelled = false;  ///< also accept images without a label, and a plain folder of them
};

/// Reads folders in any known layout, and manifests, as one dataset. Each source is sorted by path, so
/// that a shuffle does not depend on the order of rows or of a folder's listing.
Dataset load_dataset(const std::vector<std::filesystem::path>& sources, const DatasetOptions& options = {});

/// Whether the sample lies in the split and fold that `options` ask for.
bool is_selected(const Sample& sample, const DatasetOptions& options);

/// Throws unless the samples have the split and fold that `options` ask for, and names those that they have.
void check_parts(const std::vector<Sample>& samples, const DatasetOptions& options,
                 const std::string& source);

PerLabel<std::size_t> count_labels(const std::vector<Sample>& samples);

/// Throws unless both classes have images. `source` names the dataset in the message.
void require_both_labels(const std::vector<Sample>& samples, const std::string& source);

/// The columns by which accuracy is broken down: all but those that describe one file or person, such as
/// `url`, and those with more than `max_group_values` values.
std::vector<std::string> group_columns(const std::vector<Sample>& samples);
inline constexpr std::size_t max_group_values = 100;

/// The paths, for messages.
std::string describe(const std::vector<std::filesystem::path>& sources);

}  // namespace anfe
