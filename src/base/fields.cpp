#include "anfe/base/fields.hpp"

#include "anfe/base/json_form.hpp"
#include "anfe/base/text.hpp"

namespace anfe {

std::string to_string(const Value& value) {
  return std::visit(
      []<typename T>(const T& held) -> std::string {
        if constexpr (std::is_same_v<T, std::monostate>) {
          return "";
        } else if constexpr (std::is_same_v<T, std::string>) {
          return held;
        } else {
          return to_text(held);
        }
      },
      value);
}

Value plain_value(const Json& json) {
  if (json.is_null()) return {};
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number_integer()) return json.get<std::int64_t>();
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_object()) return to_text(json);
  std::vector<std::string> items;
  for (const Json& item : json) items.push_back(to_string(plain_value(item)));
  return join(items, ",");
}

}  // namespace anfe
