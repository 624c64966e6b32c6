#pragma once

#include "anfe/model/recipe.hpp"

namespace anfe {

/// A name with a `/` or ending in `.json` is a file's; any other must be a shipped recipe's.
fs::path recipe_file(const std::string& name);

/// All that can be checked without images is checked. If `pipeline` names embedders, only what they allow is
/// kept, and a recipe that takes any embedder gets those that it lacks.
std::vector<Recipe> load_recipes(const std::vector<std::string>& names, const PipelineOptions& pipeline = {});

/// As a recipe file, on one line.
std::string to_string(const Recipe& recipe);

}  // namespace anfe
