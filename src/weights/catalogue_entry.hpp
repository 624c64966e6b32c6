#pragma once

#include "anfe/base/json.hpp"
#include "anfe/weights/catalogue.hpp"

namespace anfe {

/// The keys that say where an entry's weights are, and which they are.
inline const std::vector<std::string> keys_of_weights = {"file",    "published_as", "url",   "hub",
                                                         "tensors", "sha256",       "bytes", "terms"};

/// From a whole definition, which has a `file` and no `like`.
CatalogueEntry read_entry(const std::string& name, const Json& definition, DescribedBy described_by,
                          const fs::path& described_in);

/// An entry that a model file carries. Throws if it names another host than the hub, or a folder.
CatalogueEntry read_carried_entry(const CarriedEntry& carried, const Catalogue& known);

}  // namespace anfe
