// [WRAPPER/...][SPLIT/]CLASS/[SPLIT/][PERSON/]IMAGE
#include <algorithm>
#include <iterator>

#include "anfe/base/interrupt.hpp"
#include "anfe/base/text.hpp"
#include "anfe/base/walk.hpp"
#include "folders.hpp"
#include "layouts.hpp"

namespace anfe {
namespace {

bool is_folder_entry(const fs::directory_entry& entry) {
  std::error_code ignored;
  return entry.is_directory(ignored);
}

/// The entry itself, or the images below it.
std::vector<std::string> images_of(const fs::directory_entry& entry) {
  if (is_folder_entry(entry)) return find_images(entry.path());
  if (has_image_extension(entry.path())) return {entry.path()};
  return {};
}

/// The folders that lie between an image's class folder and the image, and are yet to be explained.
struct Trail {
  std::size_t sample;
  std::string parent;  ///< the path of the folder that holds `names.front()`
  std::vector<std::string> names;
};

/// Of the trails' first names, those of persons. A name under both classes is not one, nor is the only one
/// in its folder: such a folder holds many people, and taking them for one would spoil every fold.
std::set<std::string> person_names(const std::vector<Trail>& trails, const std::vector<Sample>& samples) {
  PerLabel<std::set<std::string>> by_class;
  std::map<std::string, std::set<std::string>> by_parent;
  for (const Trail& trail : trails) {
    const Label label = samples[trail.sample].label;
    if (label != Label::unknown) by_class[label].insert(lower_case(trail.names.front()));
    by_parent[trail.parent].insert(trail.names.front());
  }
  std::set<std::string> persons;
  for (auto& [parent, names] : by_parent) {
    std::erase_if(names, [&](const std::string& name) {
      const std::string lower = lower_case(name);
      return is_split_name(name) || is_heap_name(name) ||
             (by_class.female.contains(lower) && by_class.male.contains(lower));
    });
    if (names.size() > 1) persons.merge(names);
  }
  return persons;
}

/// Goes down the trails a level at a time, until each has reached a person or its image.
void read_trails(std::vector<Trail> trails, Listing& listing) {
  std::set<std::string> unexplained;
  while (!trails.empty()) {
    const std::set<std::string> persons = person_names(trails, listing.samples);
    for (Trail& trail : trails) {
      Sample& sample = listing.samples[trail.sample];
      const std::string name = trail.names.front();
      if (persons.contains(name)) {
        sample.person = name;
        trail.names.clear();
        continue;
      }
      if (is_split_name(name) && !is_split_name(sample.split)) {
        sample.split = name;
      } else {
        unexplained.insert(name);
      }
      trail.parent += "/" + name;
      trail.names.erase(trail.names.begin());
    }
    std::erase_if(trails, [](const Trail& trail) { return trail.names.empty(); });
  }
  if (!unexplained.empty()) listing.remarks.push_back("not taken for persons: " + some_of(unexplained));
}

/// A folder that holds class folders.
struct Part {
  fs::path folder;
  FolderNames trail;  ///< from the dataset's folder down to this one
  std::vector<ClassFolder> classes;
};

/// Searches the folders below a dataset's for parts.
class PartSearch {
 public:
  PartSearch(const fs::path& folder, const ClassNames& class_names) : label_of_(class_names) {
    enter(folder, {});
  }

  const std::vector<Part>& parts() const { return parts_; }

  /// The images below `folder` that lie in no part.
  std::vector<std::string> other_images(const fs::path& folder) const {
    std::vector<std::string> images;
    if (!above_parts_.contains(folder)) return images;
    for (const fs::directory_entry& entry : list_folder(folder)) {
      if (is_folder_entry(entry) && leads_up(entry.path())) continue;
      const bool has_parts = above_parts_.contains(entry.path()) || part_folders_.contains(entry.path());
      std::ranges::move(has_parts ? other_images(entry.path()) : images_of(entry),
                        std::back_inserter(images));
    }
    return images;
  }

 private:
  void enter(const fs::path& folder, const FolderNames& trail) {
    constexpr std::size_t deepest = 8;
    stop_if_interrupted();
    if (std::vector<ClassFolder> classes = find_class_folders(folder, label_of_); !classes.empty()) {
      parts_.push_back({folder, trail, std::move(classes)});
      part_folders_.insert(folder);
      return;
    }
    if (trail.size() == deepest || !entered_.insert(fs::canonical(folder)).second) return;
    const std::size_t found_before = parts_.size();
    for (const fs::path& subfolder : list_subfolders(folder)) {
      FolderNames longer = trail;
      longer.push_back(subfolder.filename());
      if (!leads_up(subfolder)) enter(subfolder, longer);
    }
    if (parts_.size() > found_before) above_parts_.insert(folder);
  }

  /// Whether it is a link to a folder that holds it.
  static bool leads_up(const fs::path& folder) {
    if (!fs::is_symlink(folder)) return false;
    const fs::path target = fs::canonical(folder);
    return std::ranges::mismatch(target, fs::canonical(folder.parent_path())).in1 == target.end();
  }

  LabelReader label_of_;
  std::vector<Part> parts_;
  std::set<fs::path> entered_;
  std::set<fs::path> part_folders_;
  std::set<fs::path> above_parts_;
};

/// One folder named "men", deep in a collection of photos, does not make that a dataset.
bool is_chance_name(const std::vector<Part>& parts) {
  std::set<Label> labels;
  for (const Part& part : parts) {
    if (part.trail.size() <= 1) return false;
    for (const ClassFolder& folder : part.classes) labels.insert(folder.label);
  }
  return labels.size() < both_labels.size();
}

/// A split's name above the part, or else whatever tells it from the other parts.
std::string split_of_part(const Part& part, std::size_t wrappers) {
  const auto named = std::find_if(part.trail.rbegin(), part.trail.rend(), is_split_name);
  return named != part.trail.rend() ? *named : join({part.trail.begin() + wrappers, part.trail.end()}, "/");
}

/// What the walk through the class folders has found so far.
struct Found {
  std::vector<Sample> samples;
  std::vector<Trail> trails;
  std::set<std::string> other_folders;  ///< beside the class folders; their images have no label
  std::size_t against_names = 0;        ///< images whose file's name gives the other label
};

/// `folder` has no label if it is no class folder.
void list_images_in(const ClassFolder& folder, const std::string& split, Found& found) {
  for (const std::string& image : find_images(folder.path)) {
    Sample& sample = found.samples.emplace_back(
        Sample{.path = image, .label = folder.label, .split = folder.split.empty() ? split : folder.split});
    const Label by_name = add_columns_from_name(sample);
    if (folder.label == Label::unknown) {
      found.other_folders.insert(folder.path.filename());
    } else if (by_name != Label::unknown && by_name != folder.label) {
      ++found.against_names;
    }
    Trail trail{found.samples.size() - 1, folder.path, folders_between(folder.path, image)};
    if (!folder.person.empty()) {  // "ada_female" is read like "female/ada"
      trail.parent = folder.path.parent_path() / to_string(folder.label);
      trail.names.insert(trail.names.begin(), folder.person);
    }
    if (!trail.names.empty()) found.trails.push_back(std::move(trail));
  }
}

void list_part(const Part& part, const std::string& split, Found& found) {
  std::map<fs::path, ClassFolder> classes;
  for (const ClassFolder& folder : part.classes) classes[folder.path] = folder;
  for (const fs::directory_entry& entry : list_folder(part.folder)) {
    if (is_folder_entry(entry)) {
      list_images_in(classes.try_emplace(entry.path(), ClassFolder{entry.path()}).first->second, split,
                     found);
    } else if (has_image_extension(entry.path())) {
      add_columns_from_name(found.samples.emplace_back(Sample{.path = entry.path(), .split = split}));
    }
  }
}

}  // namespace

std::optional<Listing> list_class_folders(const fs::path& folder, const ClassNames& class_names) {
  const PartSearch search(folder, class_names);
  const std::vector<Part>& parts = search.parts();
  if (parts.empty()) return std::nullopt;
  Listing listing{.layout = "class folders", .passed_over = search.other_images(folder)};
  if (!listing.passed_over.empty() && is_chance_name(parts)) return std::nullopt;

  std::vector<FolderNames> trails(parts.size());
  std::ranges::transform(parts, trails.begin(), &Part::trail);
  const std::size_t wrappers = shared_levels(trails);
  Found found;
  std::set<std::string> part_folders;
  for (const Part& part : parts) {
    list_part(part, split_of_part(part, wrappers), found);
    part_folders.insert(part.folder / "");
  }
  listing.samples = std::move(found.samples);
  const bool files_name_persons = !std::ranges::all_of(listing.samples, std::ranges::empty, &Sample::person);
  listing.persons_from = files_name_persons ? "the files' names" : "the folders' names";
  if (!found.other_folders.empty()) {
    listing.remarks.push_back(
        fmt::format("not taken for classes: {} ({} adds any)", some_of(found.other_folders), labels_hint));
  }
  if (found.against_names > 0)
    listing.remarks.push_back(count_of(found.against_names, "file name") +
                              " with the other label than the folder's");
  read_trails(std::move(found.trails), listing);
  // No part lies in another, so an image's own is the last that sorts before it.
  keep_one_version(listing, [&](const Sample& sample) {
    return std::prev(part_folders.upper_bound(sample.path))->substr(folder.native().size());
  });
  return listing;
}

}  // namespace anfe
