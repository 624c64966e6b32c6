#pragma once

#include <optional>
#include <string>
#include <vector>

#include "anfe/model/catalogue.hpp"

namespace anfe {

struct WeightsOptions {
  fs::path folder;  ///< files here stand in for downloads; empty means `$ANFE_MODELS`
  std::vector<fs::path> catalogues;
};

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
  const std::string bytes = read_file(path, max_weights_bytes);
  return with_context(fmt::format("{}: cannot load the network", path), [&] { return interpret(bytes); });
}

/// Finds weights in the user's folder, beside the user's catalogue or among the downloads.
class WeightsStore {
 public:
  /// A `catalogue.json` in the user's folder is read too.
  explicit WeightsStore(const WeightsOptions& options);

  const Catalogue& catalogue() const { return catalogue_; }
  const CatalogueEntry& entry(const std::string& name) const;

  /// The file that would be used, if there is one. Its content is not looked at.
  std::optional<fs::path> locate(const CatalogueEntry& entry) const;
  bool is_download(const CatalogueEntry& entry, const fs::path& path) const;

  /// Downloads the file if it is absent, or if an earlier download is damaged.
  WeightsFile fetch(const CatalogueEntry& entry) const;

 private:
  fs::path folder_;
  Catalogue catalogue_;
};

}  // namespace anfe
