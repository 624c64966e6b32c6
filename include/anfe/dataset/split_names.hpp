#pragma once

#include <string_view>

namespace anfe {

/// "train", "Validation", "test_set" and the like.
bool is_split_name(std::string_view name);

}  // namespace anfe
