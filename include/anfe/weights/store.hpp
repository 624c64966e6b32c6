#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "anfe/weights/catalogue.hpp"
#include "anfe/weights/mapped_file.hpp"

namespace anfe {

struct WeightsFile {
  fs::path path;
  std::string sha256;
  bool substitute = false;  ///< the user's file, with a digest other than the catalogue's

  std::string read() const;
};

/// Protocol Buffers, and so ONNX, ends at 2 GB.
inline constexpr std::uint64_t max_weights_bytes = 2'000'000'000;

/// Gives the file's bytes to `interpret`, and reports a failure there with the file's name.
template <typename Interpret>
auto load_weights(const fs::path& path, const Interpret& interpret) {
  const MappedFile file(path);
  return with_context(fmt::format("{}: cannot load the network", path),
                      [&] { return interpret(file.bytes()); });
}

/// Weights are not here and cannot be downloaded. The message says what the user can do.
class Unavailable : public Error {
 public:
  Unavailable(std::string_view message, std::string why) : Error("{}", message), cause(std::move(why)) {}

  std::string cause;  ///< without the advice, such as "HF_HUB_OFFLINE is set"
};

/// Only the user's own files may differ from the catalogue's. `hub_cache` is that of Hugging Face's
/// libraries.
enum class Origin { user, download, hub_cache, shipped };

/// Whether a file is read for its digest if an earlier run has noted that, and it has not been written since.
enum class Reading { if_changed, always };

/// Finds weights in the user's folder, beside their catalogue, among the downloads or in Hugging Face's
/// cache.
class WeightsStore {
 public:
  using OnFetched = std::function<void(const std::string& name, const WeightsFile& file)>;

  /// A `catalogue.json` in the user's folder is read too.
  explicit WeightsStore(const WeightsOptions& options);

  const Catalogue& catalogue() const { return catalogue_; }

  /// Whether the name is the catalogue's, or of the form `hf:OWNER/NAME`.
  bool has(const std::string& name) const;

  /// At its first use, `hf:OWNER/NAME` is looked up on the hub and pinned, which may take its download.
  CatalogueEntry entry(const std::string& name) const;

  /// The file that would be used, if there is one. Its content is not looked at.
  std::optional<fs::path> locate(const CatalogueEntry& entry) const;

  // Both are for a path from `locate`.
  Origin origin(const CatalogueEntry& entry, const fs::path& path) const;
  std::string digest(const CatalogueEntry& entry, const fs::path& path, Reading reading) const;

  /// Downloads the file if it is absent, or if an earlier download is damaged. Throws `Unavailable`, within
  /// seconds if there is no network.
  WeightsFile fetch(const CatalogueEntry& entry) const;

  /// Fetches all that can be had, and then throws one `Unavailable` for the rest.
  void fetch_all(const std::vector<std::string>& names, const OnFetched& on_fetched) const;

  /// The same for those without a file. Names that are not in the catalogue, such as `hog`, need none.
  void download_missing(std::vector<std::string> names) const;

 private:
  std::vector<fs::path> places_in_folder(const CatalogueEntry& entry) const;
  WeightsFile find_or_download(const CatalogueEntry& entry) const;

  fs::path folder_;
  Catalogue catalogue_;
};

}  // namespace anfe
