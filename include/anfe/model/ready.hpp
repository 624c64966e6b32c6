#pragma once

#include "anfe/model/open_model.hpp"

// The model that ships with ANFE.
namespace anfe {

/// What `-m` takes for the ready model's first embedder alone.
inline const std::string fast_model_name = "fast";

/// Whether the path names the ready model or its fast part, and no file.
bool is_ready_model(const fs::path& path);

/// As `open_model`. Where `pipeline` leaves the choice to the model, a detector that cannot be had gives way
/// to `hog`, and a cascade to its first member.
OpenedModel open_ready_model(const fs::path& path, PipelineOptions& pipeline);

/// The networks that the commands use when given no options.
std::vector<std::string> default_networks();

}  // namespace anfe
