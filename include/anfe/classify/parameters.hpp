#pragma once

#include <string>
#include <vector>

#include "anfe/base/json.hpp"

// Checked reading of a classifier's parameters. Each throws, naming the key, if the value is of another type
// or out of bounds.
namespace anfe {

double number_parameter(const Json& parameters, const char* key, double fallback, double lowest,
                        double highest);
int whole_parameter(const Json& parameters, const char* key, int fallback, int lowest, int highest);
std::string text_parameter(const Json& parameters, const char* key, const std::string& fallback);
bool flag_parameter(const Json& parameters, const char* key, bool fallback);

/// One number, or a list of them to search among.
std::vector<double> grid_parameter(const Json& parameters, const char* key, double fallback, double lowest,
                                   double highest);

}  // namespace anfe
