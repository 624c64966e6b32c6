#include <algorithm>
#include <functional>

#include "anfe/base/walk.hpp"
#include "layouts.hpp"

namespace anfe {
namespace {

std::vector<fs::path> subfolders(const fs::path& folder) {
  std::vector<fs::path> folders;
  for (const fs::directory_entry& entry : list_folder(folder)) {
    std::error_code ignored;
    if (entry.is_directory(ignored)) folders.push_back(entry.path());
  }
  return folders;
}

Label label_of_folder(const fs::path& folder) { return parse_label(folder.filename().native()); }

bool has_class_folder(const fs::path& folder) {
  try {
    return std::ranges::any_of(subfolders(folder),
                               [](const fs::path& f) { return label_of_folder(f) != Label::unknown; });
  } catch (const Error&) {
    return false;  // the walk reports a folder that cannot be read
  }
}

/// CLASS/[PERSON/...]IMAGE. Images outside the class folders have no label.
void list_split(const fs::path& folder, const std::string& split, std::vector<Sample>& samples) {
  for (const fs::directory_entry& entry : list_folder(folder)) {
    std::error_code ignored;
    if (!entry.is_directory(ignored)) {
      if (has_image_extension(entry.path())) samples.push_back({.path = entry.path(), .split = split});
      continue;
    }
    const Label label = label_of_folder(entry.path());
    for (std::string& image : find_images(entry.path())) {
      const std::string inside = image.substr(entry.path().native().size() + 1);
      const std::size_t slash = inside.find('/');
      samples.push_back({.path = std::move(image),
                         .label = label,
                         .person = slash == std::string::npos ? "" : inside.substr(0, slash),
                         .split = split});
      add_all_age_faces_columns(samples.back());
    }
  }
}

}  // namespace

Listing list_class_folders(const fs::path& folder) {
  std::vector<fs::path> splits = {folder};
  if (!has_class_folder(folder)) {
    splits = subfolders(folder);
    std::erase_if(splits, std::not_fn(has_class_folder));
    if (splits.empty()) return std::nullopt;
  }
  std::vector<Sample> samples;
  for (const fs::path& split : splits) list_split(split, split == folder ? "" : split.filename(), samples);
  return samples;
}

}  // namespace anfe
