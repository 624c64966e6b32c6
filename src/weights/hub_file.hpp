#pragma once

#include <optional>

#include "anfe/base/file.hpp"

namespace anfe {

/// A file of a repository on the Hugging Face hub.
struct HubFile {
  std::string repository;  ///< "OWNER/NAME"
  std::string revision;
  std::string path;

  /// "OWNER/NAME/resolve/REVISION/PATH", which follows the hub's address.
  std::string text() const;
};

/// Nothing unless the text has that form, in plain words that lead nowhere else on a server or a disk.
std::optional<HubFile> parse_hub_file(const std::string& text);

// Both are in lower-case hexadecimal digits.
bool is_commit(std::string_view text);
bool is_sha256(std::string_view text);

// Hugging Face's own libraries keep their downloads in a cache. ANFE reads it, and never writes to it.

/// The file, or a link to it, if that cache has it.
std::optional<fs::path> find_in_hub_cache(const HubFile& file);

/// The same for a file with this SHA-256, from any revision of the repository.
std::optional<fs::path> find_blob_in_hub_cache(const std::string& repository, const std::string& sha256);

/// The repository's name in the cache's letter case, and the commit that the cache knows for a revision. The
/// path is empty.
std::optional<HubFile> find_revision_in_hub_cache(const std::string& repository, const std::string& revision);

}  // namespace anfe
