#pragma once

#include "anfe/weights/store.hpp"

namespace anfe {

/// Runs the network once on a blank picture, and throws if that fails.
void try_network(const CatalogueEntry& entry, const WeightsStore& store);

}  // namespace anfe
