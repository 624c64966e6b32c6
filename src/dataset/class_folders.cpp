// [SPLIT/]CLASS/[SPLIT/][PERSON/]IMAGE
#include <algorithm>
#include <iterator>

#include "anfe/base/text.hpp"
#include "anfe/base/walk.hpp"
#include "layouts.hpp"

namespace anfe {
namespace {

bool is_folder(const fs::directory_entry& entry) {
  std::error_code ignored;
  return entry.is_directory(ignored);
}

Label label_of_folder(const fs::path& folder) { return parse_label(folder.filename().native()); }

bool has_class_folder(const fs::path& folder) {
  try {
    return std::ranges::any_of(list_folder(folder), [](const fs::directory_entry& entry) {
      return is_folder(entry) && label_of_folder(entry.path()) != Label::unknown;
    });
  } catch (const Error&) {
    return false;  // the walk reports a folder that cannot be read
  }
}

/// The entry itself, or the images below it.
std::vector<std::string> images_of(const fs::directory_entry& entry) {
  if (is_folder(entry)) return find_images(entry.path());
  if (has_image_extension(entry.path())) return {entry.path()};
  return {};
}

/// A word for a heap of files, perhaps with a number: "images", "batch_2".
bool is_heap_name(const std::string& name) {
  static const std::set<std::string> words = {"batch",    "chunk", "data", "faces", "folder",
                                              "images",   "img",   "imgs", "part",  "photos",
                                              "pictures", "set",   "shard"};
  return words.contains(lower_case(name.substr(0, name.find_last_not_of("0123456789 _-") + 1)));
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

/// What the walk through the class folders has found so far.
struct Found {
  std::vector<Sample> samples;
  std::vector<Trail> trails;
  std::set<std::string> other_folders;  ///< beside the class folders; their images have no label
  std::size_t against_names = 0;        ///< images whose file's name gives the other label
};

void list_split(const fs::path& folder, const std::string& split, Found& found) {
  for (const fs::directory_entry& entry : list_folder(folder)) {
    const Label label = is_folder(entry) ? label_of_folder(entry.path()) : Label::unknown;
    for (const std::string& image : images_of(entry)) {
      Sample& sample = found.samples.emplace_back(Sample{.path = image, .label = label, .split = split});
      const Label by_name = add_columns_from_name(sample);
      if (!is_folder(entry)) continue;
      if (label == Label::unknown) {
        found.other_folders.insert(entry.path().filename());
      } else if (by_name != Label::unknown && by_name != label) {
        ++found.against_names;
      }
      if (auto names = folders_between(entry.path(), image); !names.empty())
        found.trails.push_back({found.samples.size() - 1, entry.path(), std::move(names)});
    }
  }
}

}  // namespace

std::optional<Listing> list_class_folders(const fs::path& folder) {
  Listing listing{.layout = "class folders", .persons_from = "the folders' names"};
  Found found;
  if (has_class_folder(folder)) {
    list_split(folder, "", found);
  } else {
    const auto is_split = [](const fs::directory_entry& entry) { return has_class_folder(entry.path()); };
    const std::vector<fs::directory_entry> entries = list_folder(folder);
    if (std::ranges::none_of(entries, is_split)) return std::nullopt;
    for (const fs::directory_entry& entry : entries) {
      if (is_split(entry)) {
        list_split(entry.path(), entry.path().filename(), found);
      } else {
        std::ranges::move(images_of(entry), std::back_inserter(listing.passed_over));
      }
    }
  }
  listing.samples = std::move(found.samples);
  if (!found.other_folders.empty())
    listing.remarks.push_back("not taken for classes: " + some_of(found.other_folders));
  if (found.against_names > 0)
    listing.remarks.push_back(count_of(found.against_names, "file name") +
                              " with the other label than the folder's");
  read_trails(std::move(found.trails), listing);
  keep_one_version(listing, [](const Sample& sample) { return sample.split; });
  return listing;
}

}  // namespace anfe
