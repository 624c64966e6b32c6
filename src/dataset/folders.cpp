#include "folders.hpp"

#include <algorithm>
#include <set>

#include "anfe/base/text.hpp"
#include "anfe/base/walk.hpp"
#include "anfe/dataset/split_names.hpp"

namespace anfe {
namespace {

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

/// Stops at the first image. A link to a folder counts as one, since it is not followed.
bool holds_images(const fs::path& folder) {
  std::error_code error, ignored;
  fs::recursive_directory_iterator next(folder, fs::directory_options::skip_permission_denied, error);
  for (; !error && next != end(next); next.increment(error)) {
    if (has_image_extension(next->path()) || (next->is_symlink(ignored) && is_folder(*next))) return true;
  }
  return false;
}

std::optional<fs::path> wrapped_folder(const fs::path& folder) {
  std::optional<fs::path> inner;
  for (const fs::path& subfolder : list_subfolders(folder)) {
    if (!holds_images(subfolder)) continue;
    if (inner) return std::nullopt;
    inner = subfolder;
  }
  if (!inner) return std::nullopt;
  constexpr int most_previews = 4;
  const auto is_image = [](const fs::directory_entry& entry) { return has_image_extension(entry.path()); };
  return std::ranges::count_if(list_folder(folder), is_image) <= most_previews ? inner : std::nullopt;
}

}  // namespace

bool is_split_name(std::string_view name) {
  static const std::set<std::string_view> splits = {"dev",  "eval",    "evaluation", "holdout",
                                                    "test", "testing", "train",      "training",
                                                    "val",  "valid",   "validation"};
  std::string word = lower_case(name);
  std::erase_if(word, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  for (const std::string_view ending : {"", "set", "data", "dataset", "images", "faces"}) {
    if (word.ends_with(ending) && splits.contains(word.substr(0, word.size() - ending.size()))) return true;
  }
  return false;
}

bool is_heap_name(const std::string& name) {
  static const std::set<std::string> words = {"batch",  "chunk",  "data",   "dataset",  "face", "faces",
                                              "folder", "image",  "images", "img",      "imgs", "part",
                                              "photo",  "photos", "pics",   "pictures", "set",  "shard"};
  return words.contains(lower_case(name.substr(0, name.find_last_not_of("0123456789 _-") + 1)));
}

FolderNames folders_between(const fs::path& folder, const std::string& file) {
  const auto names = split(std::string_view(file).substr(folder.native().size()), "/");
  return {names.begin(), names.end() - 1};
}

std::size_t shared_levels(const std::vector<FolderNames>& lists) {
  std::size_t levels = lists.empty() ? 0 : lists.front().size();
  for (const FolderNames& names : lists)
    levels = std::min<std::size_t>(levels, std::ranges::mismatch(names, lists.front()).in1 - names.begin());
  return levels;
}

std::vector<fs::path> unwrap(const fs::path& folder) {
  constexpr std::size_t deepest = 8;  // so that a loop of links ends
  std::vector<fs::path> levels = {folder};
  while (levels.size() < deepest) {
    const std::optional<fs::path> inner = wrapped_folder(levels.back());
    if (!inner) break;
    levels.push_back(*inner);
  }
  return levels;
}

fs::path descend(fs::path folder, const std::vector<std::string>& names) {
  for (;;) {
    const auto found =
        std::ranges::find_if(names, [&](const auto& name) { return is_folder(folder / name); });
    if (found == names.end() || fs::equivalent(folder, folder / *found)) return folder;
    folder /= *found;
  }
}

}  // namespace anfe
