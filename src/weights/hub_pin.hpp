#pragma once

#include "anfe/weights/catalogue.hpp"

// At its first use, a name such as `hf:OWNER/NAME` is pinned: its catalogue entry, with the commit and the
// digest, is written among the downloads. Later runs use that entry, and need no network.
namespace anfe {

/// Pins the name if need be. That may take the download itself, since the hub knows no digest of a part of a
/// file.
CatalogueEntry pin_hub_model(const std::string& name);

/// All that have been pinned, by name. A damaged pin is left for `pin_hub_model` to report.
Catalogue pinned_hub_models();

}  // namespace anfe
