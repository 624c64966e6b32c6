#include "anfe/base/walk.hpp"

#include <algorithm>
#include <set>

#include "anfe/base/file.hpp"
#include "anfe/base/interrupt.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/base/text.hpp"

namespace anfe {
namespace {

bool is_litter(const std::string& name) {
  return name.starts_with('.') || name == "__MACOSX" || name == "@eaDir" || name == "$RECYCLE.BIN";
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

struct Walk {
  fs::path root;
  std::set<fs::path> entered;
  std::vector<std::string> images;

  /// A link within the tree would repeat its files under a second name, and one above it would escape.
  bool leads_back(const fs::path& link) const {
    const fs::path target = fs::canonical(link);
    return is_inside(target, root) || is_inside(root, target);
  }

  void enter(const fs::path& folder) try {
    stop_if_interrupted();
    if (!entered.insert(fs::weakly_canonical(folder)).second) return;
    for (const fs::directory_entry& entry : list_folder(folder)) {
      std::error_code ignored;
      if (!entry.is_directory(ignored)) {
        if (has_image_extension(entry.path())) images.push_back(entry.path());
      } else if (!entry.is_symlink(ignored) || !leads_back(entry.path())) {
        enter(entry.path());
      }
    }
  } catch (const std::runtime_error& error) {
    warn("skipped a folder: {}", error.what());
  }
};

}  // namespace

bool has_image_extension(const fs::path& path) {
  static const std::set<std::string> extensions = {
      ".avif", ".bmp", ".gif", ".heic", ".heif", ".hif", ".jfif", ".jp2",  ".jpe", ".jpeg",
      ".jpg",  ".jxl", ".pgm", ".png",  ".pnm",  ".ppm", ".tif",  ".tiff", ".webp"};
  return extensions.contains(lower_case(path.extension().native()));
}

std::vector<fs::directory_entry> list_folder(const fs::path& folder) {
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator next(folder, error), end; !error && next != end; next.increment(error)) {
    if (!is_litter(next->path().filename())) entries.push_back(*next);
  }
  if (error) throw Error("{}: {}", folder, error.message());
  std::ranges::sort(entries, {},
                    [](const auto& entry) -> const std::string& { return entry.path().native(); });
  return entries;
}

std::vector<fs::path> list_subfolders(const fs::path& folder) {
  std::vector<fs::path> subfolders;
  std::error_code error, ignored;
  for (fs::directory_iterator next(folder, error), end; !error && next != end; next.increment(error)) {
    if (next->is_directory(ignored) && !is_litter(next->path().filename())) subfolders.push_back(*next);
  }
  std::ranges::sort(subfolders, {}, [](const fs::path& path) -> const std::string& { return path.native(); });
  return subfolders;
}

std::vector<std::string> find_images(const fs::path& folder) {
  Walk walk{.root = fs::canonical(folder)};
  walk.enter(folder);
  return std::move(walk.images);
}

}  // namespace anfe
