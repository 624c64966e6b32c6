#pragma once

#include <filesystem>
#include <string>

namespace anfe {

/// The variable's value; empty if it is not set.
std::string environment_variable(const char* name);

/// `$XDG_CACHE_HOME/anfe`, or `~/.cache/anfe`.
std::filesystem::path user_cache_folder();

/// The folder of the shared library that holds this function or variable.
std::filesystem::path folder_of_library(const void* address);

/// The folder that ANFE's own libraries were loaded from.
std::filesystem::path library_folder();

/// The catalogue, the ready model and the recipes: `share/anfe` beside the library folder.
std::filesystem::path shipped_folder();

}  // namespace anfe
