#include "anfe/base/json_fields.hpp"

#include <cmath>

#include "anfe/base/text.hpp"

namespace anfe {
namespace {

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

double number_at(const Json& object, const char* key, double fallback, double lowest, double highest) {
  return checked_number(object.value(key, Json(fallback)), key, lowest, highest);
}

int integer_at(const Json& object, const char* key, int fallback, int lowest, int highest) {
  const Json value = object.value(key, Json(fallback));
  if (!value.is_number_integer() || !is_within(value, lowest, highest))
    refuse(key, fmt::format("a whole number from {} to {}", lowest, highest), value);
  return value;
}

std::string text_at(const Json& object, const char* key, const std::string& fallback) {
  const Json value = object.value(key, Json(fallback));
  if (!value.is_string()) refuse(key, "a name in quotes", value);
  return value;
}

std::size_t count_at(const Json& object, const char* key) {
  if (!object.at(key).is_number_integer() || !is_within(object[key], 0, INFINITY))
    refuse(key, "a whole number from 0", object[key]);
  return object[key];
}

Json list_at(const Json& object, const char* key) {
  Json list = object.value(key, Json::array());
  if (!list.is_array()) throw Error("'{}' takes a list in [brackets]", key);
  return list;
}

std::vector<std::string> names_at(const Json& object, const char* key) {
  std::vector<std::string> names;
  for (const Json& name : list_at(object, key)) {
    if (!name.is_string() || name.get<std::string>().empty())
      throw Error("'{}' takes a list of names in quotes", key);
    names.push_back(lower_case(name.get<std::string>()));
  }
  return names;
}

}  // namespace anfe
