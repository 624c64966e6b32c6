// Which layout a source is in.
#include "layouts.hpp"

#include <algorithm>
#include <unordered_set>

#include "anfe/base/file_kind.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/base/walk.hpp"
#include "anfe/dataset/vector_index.hpp"
#include "folders.hpp"

namespace anfe {
namespace {

constexpr const char* manifest_name = "manifest.csv";

/// The layouts that have label files of their own.
constexpr std::optional<Listing> (*benchmarks[])(const fs::path&) = {list_lfw, list_fairface, list_adience,
                                                                     list_celeba};

constexpr std::string_view known_layouts =
    "a CSV manifest of path and label, or a folder with: a manifest.csv, metadata.csv or metadata.jsonl; "
    "class folders (female and male, women and men, F and M); LFW (female_names.txt and male_names.txt); "
    "FairFace (fairface_label_*.csv); Adience (fold_N_data.txt); CelebA (list_attr_celeba.txt or .csv, "
    "CelebAMask-HQ-attribute-anno.txt); All-Age-Faces (NNNNNAage.jpg); UTKFace (age_gender_group_date.jpg); "
    "AgeDB (number_name_age_f.jpg); AFAD (age/111 and age/112)";

std::vector<std::string> unlisted_images(const fs::path& folder, const std::vector<Sample>& samples) {
  if (!listener().on_note) return {};  // nobody would hear of them
  const fs::path here = fs::current_path();
  std::unordered_set<std::string> listed;
  for (const Sample& sample : samples) listed.insert((here / sample.path).lexically_normal());
  std::vector<std::string> images = find_images(folder);
  std::erase_if(images,
                [&](const std::string& image) { return listed.contains((here / image).lexically_normal()); });
  return images;
}

std::optional<Listing> list_by_label_files(const std::vector<fs::path>& levels,
                                           const DatasetOptions& options) {
  for (const fs::path& folder : levels) {
    if (fs::exists(folder / manifest_name)) return list_manifest(folder / manifest_name, options);
    for (const auto list : benchmarks) {
      if (std::optional<Listing> listing = list(folder)) return listing;
    }
  }
  return std::nullopt;
}

std::vector<fs::path> metadata_in(const std::vector<fs::path>& levels) {
  for (const fs::path& folder : levels) {
    if (std::vector<fs::path> tables = find_metadata(folder); !tables.empty()) return tables;
  }
  return {};
}

std::vector<fs::path> files_in(const std::vector<fs::path>& levels) {
  std::vector<fs::path> files;
  for (const fs::path& folder : levels) {
    for (const fs::directory_entry& entry : list_folder(folder)) {
      std::error_code ignored;
      if (!has_image_extension(entry.path()) && entry.is_regular_file(ignored)) files.push_back(entry.path());
    }
  }
  return files;
}

/// The names of the folders in which the images part ways, splits aside.
std::set<std::string> possible_classes(const fs::path& source, const std::vector<Sample>& samples) {
  std::set<FolderNames> places;
  for (const Sample& sample : samples) {
    FolderNames names = folders_between(source, sample.path);
    std::erase_if(names, is_split_name);
    if (!names.empty()) places.insert(std::move(names));
  }
  const std::size_t level = shared_levels({places.begin(), places.end()});
  std::set<std::string> names;
  for (const FolderNames& place : places) {
    if (level < place.size()) names.insert(place[level]);
  }
  return names;
}

/// Where else the labels of a folder in no known layout may be.
std::string advice_on_folder(const std::vector<fs::path>& levels, const std::vector<Sample>& samples) {
  std::vector<std::string> ways;
  if (const std::set<std::string> classes = possible_classes(levels.front(), samples); !classes.empty())
    ways.push_back(fmt::format("if its folders {} are classes, give {}", some_of(classes), labels_hint));
  std::set<std::string> tables;
  for (const fs::path& file : files_in(levels)) {
    const std::string extension = lower_case(file.extension().native());
    if (extension == ".csv" || extension == ".tsv" || extension == ".jsonl") tables.insert(file);
  }
  if (!tables.empty()) {
    ways.push_back(fmt::format(
        "if the labels are in {}, give that file as the dataset, with `columns` if needed", some_of(tables)));
  }
  return join(ways, "; ");
}

/// A download may still be packed.
Error no_images(const fs::path& source) {
  std::vector<fs::path> levels = list_subfolders(source);
  levels.insert(levels.begin(), source);
  for (const fs::path& file : files_in(levels)) {
    std::string start(signature_bytes, '\0');
    start.resize(InputFile(file).read(start));
    if (const std::string_view kind = foreign_kind(start); !kind.empty())
      return Error("{}: found no images. {} is {}", source, file, kind);
  }
  return Error("{}: found no images", source);
}

Listing list_by_names(const std::vector<fs::path>& levels, const ClassNames& class_names) {
  const fs::path& source = levels.front();
  if (std::optional<Listing> listing = list_class_folders(source, class_names)) return std::move(*listing);
  Listing listing = list_by_file_names(source);
  if (!listing.has_labels()) listing.advice = advice_on_folder(levels, listing.samples);
  return listing;
}

/// Label files are surer signs than the names of folders, and those than the names of images.
Listing list_dataset_folder(const fs::path& source, const DatasetOptions& options) {
  const std::vector<fs::path> levels = unwrap(source);
  std::optional<Listing> listing = list_by_label_files(levels, options);
  if (!listing) {
    if (const std::vector<fs::path> tables = metadata_in(levels); !tables.empty())
      listing = combined(list_metadata(tables, options), list_by_names(levels, options.labels));
  }
  if (listing) {
    listing->passed_over = unlisted_images(source, listing->samples);
    return std::move(*listing);
  }

  Listing named = list_by_names(levels, options.labels);
  if (named.samples.empty() && is_vector_folder(source))
    throw Error("{} holds vectors and no images, so it serves only to build, evaluate and compare", source);
  if (named.samples.empty()) throw no_images(source);
  if (!named.has_labels() && !options.keep_unlabelled) {
    throw Error("{}: unknown layout{}. A dataset is {}", source,
                named.advice.empty() ? "" : "; " + named.advice, known_layouts);
  }
  return named;
}

}  // namespace

bool Listing::has_labels() const {
  return std::ranges::any_of(samples, [](const Sample& sample) { return sample.label != Label::unknown; });
}

void require_labels(const Listing& listing, const fs::path& source, const DatasetOptions& options) {
  if (options.keep_unlabelled || listing.samples.empty() || listing.has_labels()) return;
  throw Error("{}: found no labels{}", source, listing.advice.empty() ? "" : ": " + listing.advice);
}

Listing list_source(const fs::path& source, const DatasetOptions& options) {
  Listing listing =
      fs::is_directory(source) ? list_dataset_folder(source, options) : list_manifest(source, options);
  require_labels(listing, source, options);
  return listing;
}

std::vector<fs::path> tables_of(const fs::path& source) {
  if (!fs::is_directory(source)) return {source};
  if (is_vector_folder(source)) return {source / index_file};
  const std::vector<fs::path> levels = unwrap(source);
  for (const fs::path& folder : levels) {
    if (fs::exists(folder / manifest_name)) return {folder / manifest_name};
  }
  return metadata_in(levels);
}

}  // namespace anfe
