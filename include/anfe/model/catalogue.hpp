#pragma once

#include <string>
#include <vector>

#include "anfe/base/json.hpp"

namespace anfe {

/// One network or predictor: where its weights come from and how it is used.
struct CatalogueEntry {
  std::string name;
  std::string kind;    ///< detector, landmarks, embedder or baseline
  std::string file;    ///< the weights' file name
  std::string url;     ///< empty if the user supplies the file
  std::string sha256;  ///< after unpacking; empty if no digest is known
  std::uint64_t bytes = 0;
  std::string terms;
  fs::path described_in;  ///< the catalogue's own file
  Json settings;          ///< the whole entry, for the layer that runs the network
};

using Catalogue = std::vector<CatalogueEntry>;

/// The shipped catalogue, extended by each of `extra`. A later entry changes the keys that it gives of an
/// earlier one with the same name, or of the one that its `like` names.
Catalogue load_catalogue(const std::vector<fs::path>& extra);

}  // namespace anfe
