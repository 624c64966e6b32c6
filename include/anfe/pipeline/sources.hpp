#pragma once

#include "anfe/pipeline/embedded_dataset.hpp"

namespace anfe {

/// Reads datasets of images and embeds them, or reads folders that `anfe-embed` wrote.
EmbeddedDataset embed_sources(const std::vector<fs::path>& sources, const DatasetOptions& parts,
                              const PipelineOptions& options, const Preflight& check = {});

}  // namespace anfe
