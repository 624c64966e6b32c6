#include "anfe/classify/json_forms.hpp"

#include <algorithm>

namespace anfe {
namespace {

/// The list [0.1, 1, 10] is written back as it was given.
Json list_of(const std::vector<double>& numbers) {
  Json list = Json::array();
  for (const double number : numbers) {
    const bool is_integer = number == std::floor(number) && std::abs(number) < 1e15;
    list.push_back(is_integer ? Json(static_cast<std::int64_t>(number)) : Json(number));
  }
  return list;
}

Parameters::Value value_of(const std::string& name, const Json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number_integer() && json.get<double>() < 1e18) return json.get<std::int64_t>();
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_array() && std::ranges::all_of(json, &Json::is_number)) return json.get<std::vector<double>>();
  throw Error("'{}' takes a number, a list of numbers, a name, or true or false, not {:.60}", name,
              to_text(json));
}

}  // namespace

Json JsonForm<Parameters>::write(const Parameters& parameters) {
  Json object = Json::object();
  for (const auto& [name, value] : parameters.entries()) {
    const auto* list = std::get_if<std::vector<double>>(&value);
    object[name] = list ? list_of(*list) : std::visit([](const auto& held) { return Json(held); }, value);
  }
  return object;
}

Parameters JsonForm<Parameters>::read(const Json& json) {
  if (!json.is_object()) throw Error("'parameters' takes an object in {{braces}}");
  Parameters parameters;
  for (const auto& [name, value] : json.items()) parameters.set(name, value_of(name, value));
  return parameters;
}

}  // namespace anfe
