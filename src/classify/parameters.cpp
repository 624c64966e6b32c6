#include "anfe/classify/parameters.hpp"

namespace anfe {
namespace {

constexpr std::size_t max_grid_values = 50;

[[noreturn]] void refuse(const char* key, std::string_view wanted, const Json& given) {
  throw Error("'{}' takes {}, not {:.60}", key, wanted, to_text(given));
}

bool is_within(const Json& value, double lowest, double highest) {
  return value.is_number() && value.get<double>() >= lowest && value.get<double>() <= highest;
}

double checked_number(const Json& value, const char* key, double lowest, double highest) {
  if (!is_within(value, lowest, highest))
    refuse(key, fmt::format("a number from {} to {}", lowest, highest), value);
  return value;
}

}  // namespace

double number_parameter(const Json& parameters, const char* key, double fallback, double lowest,
                        double highest) {
  return checked_number(parameters.value(key, Json(fallback)), key, lowest, highest);
}

int whole_parameter(const Json& parameters, const char* key, int fallback, int lowest, int highest) {
  const Json value = parameters.value(key, Json(fallback));
  if (!value.is_number_integer() || !is_within(value, lowest, highest))
    refuse(key, fmt::format("a whole number from {} to {}", lowest, highest), value);
  return value;
}

std::string text_parameter(const Json& parameters, const char* key, const std::string& fallback) {
  const Json value = parameters.value(key, Json(fallback));
  if (!value.is_string()) refuse(key, "a name in quotes", value);
  return value;
}

bool flag_parameter(const Json& parameters, const char* key, bool fallback) {
  const Json value = parameters.value(key, Json(fallback));
  if (!value.is_boolean()) refuse(key, "true or false", value);
  return value;
}

std::vector<double> grid_parameter(const Json& parameters, const char* key, double fallback, double lowest,
                                   double highest) {
  const Json given = parameters.value(key, Json(fallback));
  if (!given.is_array()) return {checked_number(given, key, lowest, highest)};
  if (given.empty() || given.size() > max_grid_values)
    refuse(key, fmt::format("1 to {} numbers", max_grid_values), given);
  std::vector<double> values;
  for (const Json& value : given) values.push_back(checked_number(value, key, lowest, highest));
  return values;
}

}  // namespace anfe
