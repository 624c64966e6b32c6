#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace anfe {

/// Whether the name ends like an image file's, in any letter case.
bool has_image_extension(const std::filesystem::path& path);

/// What a folder holds, sorted by name, without hidden files and the litter of desktops (`__MACOSX`).
std::vector<std::filesystem::directory_entry> list_folder(const std::filesystem::path& folder);

/// Only the folders among those. None if it cannot be read, which `find_images` reports.
std::vector<std::filesystem::path> list_subfolders(const std::filesystem::path& folder);

/// Every file with an image's extension below `folder`, sorted folder by folder. Links are followed,
/// and each real folder is entered once, so loops end. A folder that cannot be read is reported and passed
/// over.
std::vector<std::string> find_images(const std::filesystem::path& folder);

}  // namespace anfe
