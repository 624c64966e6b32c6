#pragma once

#include <functional>
#include <optional>

#include "anfe/weights/catalogue.hpp"

namespace anfe {

/// Where downloads are kept. Nothing if the user has no cache folder.
std::optional<fs::path> downloads_folder();

/// Downloads the entry's file into that folder, where it appears only if it has the entry's digest. Goes on
/// with what an earlier run left. Processes take turns, and one that finds `is_there` true in its turn
/// downloads nothing and gives false.
bool download_weights(const CatalogueEntry& entry, const std::function<bool()>& is_there);

}  // namespace anfe
