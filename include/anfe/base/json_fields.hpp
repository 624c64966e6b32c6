#pragma once

#include <string>
#include <vector>

#include "anfe/base/json.hpp"

namespace anfe {

// Checked reading of an object's fields. Each throws, naming the key, if the value is of another type or out
// of bounds. The library's own conversions would turn -1 or 1e100 into any count.

double number_at(const Json& object, const char* key, double fallback, double lowest, double highest);
int integer_at(const Json& object, const char* key, int fallback, int lowest, int highest);
std::string text_at(const Json& object, const char* key, const std::string& fallback);

/// A whole number from 0, which must be there.
std::size_t count_at(const Json& object, const char* key);

/// Both are empty if the key is absent. Names come in lower case.
Json list_at(const Json& object, const char* key);
std::vector<std::string> names_at(const Json& object, const char* key);

}  // namespace anfe
