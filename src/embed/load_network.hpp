#pragma once

#include "anfe/embed/description.hpp"

namespace anfe {

/// An embedder's network, at the precision and on the device that the run asks for.
Network load_network(const WeightsFile& weights, const NetworkDescription& description,
                     const EmbedderOptions& options);

}  // namespace anfe
