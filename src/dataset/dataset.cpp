#include "anfe/dataset/dataset.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "anfe/base/console.hpp"
#include "anfe/base/json_fields.hpp"
#include "anfe/base/names.hpp"
#include "anfe/base/walk.hpp"
#include "anfe/dataset/persons.hpp"
#include "layouts.hpp"

namespace anfe {
namespace {

std::optional<Listing> list_manifest_folder(const fs::path& folder) {
  if (!fs::exists(folder / "manifest.csv")) return std::nullopt;
  return list_manifest(folder / "manifest.csv", false);
}

struct Layout {
  std::string_view name;
  std::optional<Listing> (*list)(const fs::path&);
  bool by_label_files = true;  ///< so it has not looked at the folder's other images
};

/// Tried in this order: label files are surer signs than the names of folders. The names of images come last.
constexpr Layout layouts[] = {
    {"a folder with a manifest.csv", list_manifest_folder},
    {"LFW (female_names.txt and male_names.txt)", list_lfw},
    {"FairFace (fairface_label_*.csv)", list_fairface},
    {"Adience (fold_N_data.txt)", list_adience},
    {"CelebA (list_attr_celeba.txt)", list_celeba},
    {"class folders (female and male, women and men, F and M)", list_class_folders, false},
};

std::vector<std::string> unlisted_images(const fs::path& folder, const std::vector<Sample>& samples) {
  const fs::path here = fs::current_path();
  std::unordered_set<std::string> listed;
  for (const Sample& sample : samples) listed.insert((here / sample.path).lexically_normal());
  std::vector<std::string> images = find_images(folder);
  std::erase_if(images,
                [&](const std::string& image) { return listed.contains((here / image).lexically_normal()); });
  return images;
}

Listing list_source(const fs::path& source, const DatasetOptions& options) {
  if (!fs::is_directory(source)) return list_manifest(source, !options.keep_unlabelled);
  for (const Layout& layout : layouts) {
    std::optional<Listing> listing = layout.list(source);
    if (!listing) continue;
    if (layout.by_label_files && !is_quiet())
      listing->passed_over = unlisted_images(source, listing->samples);
    return std::move(*listing);
  }
  Listing listing = list_by_file_names(source);
  const auto labelled = count_labels(listing.samples);
  if (!listing.samples.empty() && labelled.female + labelled.male == 0 && !options.keep_unlabelled) {
    throw Error(
        "{}: unknown layout. A dataset is a CSV manifest of path and label, or one of: {}; All-Age-Faces "
        "(NNNNNAage.jpg); UTKFace (age_gender_group_date.jpg)",
        source, join(names_of(layouts), "; "));
  }
  return listing;
}

/// Keeps one of the samples that name the same file, or none if their labels differ. What one of
/// them knows of a minor is never lost.
void merge_repeats(Dataset& dataset) {
  const fs::path here = fs::current_path();
  std::unordered_map<std::string, std::size_t> position_of;
  std::set<std::size_t> conflicts;
  std::vector<Sample> kept;
  for (Sample& sample : dataset.samples) {
    const auto [first, is_new] = position_of.emplace((here / sample.path).lexically_normal(), kept.size());
    if (is_new) {
      kept.push_back(std::move(sample));
    } else if (kept[first->second].label == sample.label) {
      ++dataset.omitted.repeats;
      if (sample.cell("reason") == "minor") kept[first->second] = std::move(sample);
    } else {
      conflicts.insert(first->second);
    }
  }
  dataset.omitted.conflicting_labels = conflicts.size();
  dataset.samples.clear();
  for (std::size_t i = 0; i < kept.size(); ++i) {
    if (!conflicts.contains(i)) dataset.samples.push_back(std::move(kept[i]));
  }
}

void drop_unusable(Dataset& dataset, const DatasetOptions& options, const std::string& source) {
  std::string first_missing;
  dataset.omitted.set_aside = std::erase_if(dataset.samples, [&](const Sample& sample) {
    return !sample.cell("reason").empty() && !options.keep_set_aside;
  });
  dataset.omitted.unknown_labels = std::erase_if(dataset.samples, [&](const Sample& sample) {
    return sample.label == Label::unknown && !options.keep_unlabelled;
  });
  dataset.omitted.missing_files = std::erase_if(dataset.samples, [&](const Sample& sample) {
    std::error_code ignored;
    const bool missing = fs::status(sample.path, ignored).type() == fs::file_type::not_found;
    if (missing && first_missing.empty()) first_missing = sample.path;
    return missing;
  });

  std::string omitted = dataset.omitted.in_words();
  if (!first_missing.empty()) omitted += fmt::format(" (such as {})", first_missing);
  if (dataset.samples.empty())
    throw Error("{}: found no usable images{}", source, omitted.empty() ? "" : ", only " + omitted);
  if (!omitted.empty()) note("{}: left out {}", source, omitted);
}

}  // namespace

Omissions& Omissions::operator+=(const Omissions& other) {
  missing_files += other.missing_files;
  unknown_labels += other.unknown_labels;
  conflicting_labels += other.conflicting_labels;
  repeats += other.repeats;
  set_aside += other.set_aside;
  return *this;
}

std::string Omissions::in_words() const {
  std::vector<std::string> parts;
  if (unknown_labels)
    parts.push_back(count_of(unknown_labels, "image") + " labelled neither female nor male");
  if (conflicting_labels) parts.push_back(count_of(conflicting_labels, "image") + " with conflicting labels");
  if (repeats) parts.push_back(count_of(repeats, "repeated row"));
  if (set_aside) parts.push_back(count_of(set_aside, "row") + " set aside with a reason");
  if (missing_files) parts.push_back(count_of(missing_files, "missing file"));
  return join(parts);
}

Json to_json(const Omissions& omitted) {
  return {{"missing_files", omitted.missing_files},
          {"unknown_labels", omitted.unknown_labels},
          {"conflicting_labels", omitted.conflicting_labels},
          {"repeats", omitted.repeats},
          {"set_aside", omitted.set_aside}};
}

Omissions omissions_from_json(const Json& json) {
  return {count_at(json, "missing_files"), count_at(json, "unknown_labels"),
          count_at(json, "conflicting_labels"), count_at(json, "repeats"),
          json.contains("set_aside") ? count_at(json, "set_aside") : 0};
}

const std::string& Sample::cell(const std::string& column) const {
  static const std::string empty;
  const auto found = columns.find(column);
  return found == columns.end() ? empty : found->second;
}

Dataset load_dataset(const std::vector<fs::path>& sources, const DatasetOptions& options) {
  Dataset dataset;
  JoinedNumberings numberings(options.person_numbers);
  for (const fs::path& source : sources) {
    Listing listing = list_source(source, options);
    if (listing.samples.empty()) throw Error("{}: found no images", source);
    check_parts(listing.samples, options, source);
    std::ranges::stable_sort(listing.samples, {}, &Sample::path);
    assign_numbering(listing.samples);
    const std::size_t first = dataset.samples.size();
    for (Sample& sample : listing.samples) {
      std::erase_if(sample.columns, [](const auto& column) { return column.second.empty(); });
      if (is_selected(sample, options)) dataset.samples.push_back(std::move(sample));
    }
    const std::span<Sample> chosen = std::span(dataset.samples).subspan(first);
    note_listing(source, listing, chosen);
    numberings.add(chosen, source);
  }
  merge_repeats(dataset);
  drop_unusable(dataset, options, describe(sources));
  return dataset;
}

bool is_selected(const Sample& sample, const DatasetOptions& options) {
  return (options.split.empty() || lower_case(sample.split) == lower_case(options.split)) &&
         (!options.fold || sample.fold == options.fold);
}

void check_parts(const std::vector<Sample>& samples, const DatasetOptions& options,
                 const std::string& source) {
  if (options.split.empty() && !options.fold) return;
  std::set<std::string> parts;
  for (const Sample& sample : samples) {
    if (is_selected(sample, options)) return;
    if (!sample.split.empty()) parts.insert("--split " + sample.split);
    if (sample.fold) parts.insert(fmt::format("--fold {}", *sample.fold));
  }
  throw UsageError("{} has no such part; it has {}", source,
                   parts.empty() ? "neither splits nor folds" : join({parts.begin(), parts.end()}));
}

PerLabel<std::size_t> count_labels(const std::vector<Sample>& samples) {
  PerLabel<std::size_t> counts;
  for (const Sample& sample : samples) {
    if (sample.label != Label::unknown) ++counts[sample.label];
  }
  return counts;
}

void require_both_labels(const std::vector<Sample>& samples, const std::string& source) {
  const auto counts = count_labels(samples);
  for (const Label label : both_labels) {
    if (counts[label] == 0)
      throw Error("{}: the class '{}' has no images; both are needed", source, to_string(label));
  }
}

bool is_reserved_column(const std::string& name) {
  static const std::set<std::string> reserved = {
      "age",          "birth_date", "comment",      "digest",        "doubt",  "duplicate_of", "face_box",
      "flag",         "id",         "label_before", "note",          "notes",  "numbering",    "page",
      "picture_hash", "p_female",   "reason",       "reason_detail", "review", "size",         "source_fold",
      "source_split", "title",      "url",          "votes"};
  return reserved.contains(name);
}

std::vector<std::string> group_columns(const std::vector<Sample>& samples) {
  std::map<std::string, std::set<std::string_view>> values;
  for (const Sample& sample : samples) {
    for (const auto& [name, value] : sample.columns) {
      if (!is_reserved_column(name) && values[name].size() <= max_group_values) values[name].insert(value);
    }
  }
  std::vector<std::string> names;
  for (const auto& [name, distinct] : values) {
    if (distinct.size() <= max_group_values) names.push_back(name);
  }
  return names;
}

std::string describe(const std::vector<fs::path>& sources) { return join({sources.begin(), sources.end()}); }

}  // namespace anfe
