#pragma once

#include "anfe/model/model.hpp"

// docs/formats.md describes the file.
namespace anfe {

Model load_model(const fs::path& path);

/// From a file's text. `name` is for messages.
Model parse_model(std::string_view text, const std::string& name);

/// Only its owner can read the file. It replaces no file but another model.
void save_model(const fs::path& path, const Model& model);

}  // namespace anfe
