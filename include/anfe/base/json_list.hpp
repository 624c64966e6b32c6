#pragma once

#include <functional>

#include "anfe/base/json.hpp"

// For a JSON file whose top object has one list that may be larger than memory. The limits of `read_json`
// hold for each item, and for the rest of the file.
namespace anfe {

/// The document, with nothing in the list under `key`. Errors start with the path.
Json read_json_without_items(const fs::path& path, std::string_view key);

/// Calls `visit` with each item of the list under `key`.
void for_each_json_item(const fs::path& path, std::string_view key,
                        const std::function<void(const Json&)>& visit);

}  // namespace anfe
