#pragma once

#include <functional>
#include <optional>

#include "anfe/net/download.hpp"
#include "anfe/weights/catalogue.hpp"

namespace anfe {

/// Where downloads are kept. Nothing if the user has no cache folder.
std::optional<fs::path> downloads_folder();

/// The same, but throws if there is none.
fs::path require_downloads_folder();

/// With the hub's token and the user's limits. Throws if the user has turned downloads off.
Download start_download(const std::string& url, std::uint64_t expected_bytes = 0);

/// Downloads the entry's file into that folder, where it appears only if it has the entry's digest. Goes on
/// with what an earlier run left. Processes take turns, and one that finds `is_there` true in its turn
/// downloads nothing and gives false.
bool download_weights(const CatalogueEntry& entry, const std::function<bool()>& is_there);

/// Downloads a file whose digest is not known yet, and keeps it for the entry that `with_digest` then makes.
CatalogueEntry download_unpinned(const CatalogueEntry& source,
                                 const std::function<CatalogueEntry(const std::string&)>& with_digest);

}  // namespace anfe
