#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "anfe/base/file.hpp"
#include "anfe/base/names.hpp"
#include "anfe/dataset/label.hpp"

namespace anfe {

struct Sample {
  std::string path;  ///< opens from the working folder
  Label label = Label::unknown;
  bool subject_in_centre = false;  ///< bystanders are expected, so the central face is the default
  std::optional<int> fold;
  std::string person;  ///< as the dataset writes it; empty if unknown. Compare by `person_key`.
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
  std::size_t repeats = 0;    ///< a file that was listed before, with the same label
  std::size_t set_aside = 0;  ///< rows with a `reason`

  Omissions& operator+=(const Omissions& other);

  /// "2 missing files, 1 repeated row"; empty if there are none.
  std::string in_words() const;
};

struct Dataset {
  std::vector<Sample> samples;
  Omissions omitted;
};

/// Whether a person's number means the same person in all the datasets of a run.
enum class PersonNumbers { shared, separate };
inline constexpr Named<PersonNumbers> person_numbers_names[] = {{"shared", PersonNumbers::shared},
                                                                {"separate", PersonNumbers::separate}};

/// Whether a manifest's face boxes replace the detector.
enum class Boxes { use, ignore };
inline constexpr Named<Boxes> boxes_names[] = {{"use", Boxes::use}, {"ignore", Boxes::ignore}};

/// What a dataset's class names or numbers mean: {{"0", Label::female}, {"1", Label::male}}.
using ClassNames = std::map<std::string, Label>;

/// The column of a manifest to read in place of a usual one: {{"path", "img"}, {"label", "sex"}}.
using ColumnChoice = std::map<std::string, std::string>;

struct DatasetOptions {
  std::string split;  ///< keep only this split; empty keeps all
  std::optional<int> fold;
  bool keep_unlabelled = false;  ///< also accept images without a label, and a plain folder of them
  bool keep_set_aside = false;   ///< also accept rows with a `reason`
  std::optional<PersonNumbers> person_numbers;  ///< unset: stop where it matters
  ClassNames labels;
  ColumnChoice columns;
  std::optional<Boxes> boxes;  ///< unset: use them, but not those that ANFE found itself
};

/// Reads folders in any known layout, and manifests, as one dataset. Each source is sorted by path, so
/// that a shuffle does not depend on the order of rows or of a folder's listing. A note says how each was
/// read.
Dataset load_dataset(const std::vector<std::filesystem::path>& sources, const DatasetOptions& options = {});

/// The same note for samples that were read in another way. `layout` follows the words "read as".
void note_samples(const std::filesystem::path& source, const std::string& layout,
                  std::span<const Sample> samples);

/// Whether the sample lies in the split and fold that `options` ask for.
bool is_selected(const Sample& sample, const DatasetOptions& options);

/// Throws unless the samples have the split and fold that `options` ask for, and names those that they have.
void check_split_and_fold(const std::vector<Sample>& samples, const DatasetOptions& options,
                          const std::string& source);

PerLabel<std::size_t> count_labels(const std::vector<Sample>& samples);

/// Throws unless both classes have images. `source` names the dataset in the message.
void require_both_labels(const std::vector<Sample>& samples, const std::string& source);

/// Whether the column describes one file or person, such as `url`, or holds what a command found.
bool is_reserved_column(const std::string& name);

/// The columns by which accuracy is broken down: all but the reserved ones, and those with more than
/// `max_group_values` values.
std::vector<std::string> group_columns(const std::vector<Sample>& samples);
inline constexpr std::size_t max_group_values = 100;

/// The paths, for messages.
std::string describe(const std::vector<std::filesystem::path>& sources);

}  // namespace anfe
