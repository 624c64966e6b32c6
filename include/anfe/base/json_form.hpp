#pragma once

#include <cmath>
#include <optional>

#include "anfe/base/fields.hpp"
#include "anfe/base/json.hpp"
#include "anfe/base/names.hpp"

// How structs and enumerations stand in JSON files. Each key is written once, for reading and writing alike:
//
//     template <>
//     struct JsonForm<Spread> {
//       static void fields(auto& field, auto& spread) {
//         field("mean", spread.mean);
//         field("sd", spread.deviation);
//       }
//     };
//
// A type that is no JSON object has `write` and `read` in place of `fields`.
namespace anfe {

template <typename T>
struct JsonForm {
  static Json write(const T& value) { return value; }
  static T read(const Json& json) { return json.get<T>(); }
};

template <typename T>
Json as_json(const T& value);

/// Throws if a key is missing or a value has the wrong type.
template <typename T>
T json_as(const Json& json);

/// The `field` of `JsonForm::fields` when a file is written.
class FieldWriter {
 public:
  template <typename T>
  void operator()(const char* key, const T& value) {
    object[key] = as_json(value);
  }

  /// The key stands only if there is a value.
  template <typename T>
  void operator()(const char* key, const std::optional<T>& value) {
    if (value) (*this)(key, *value);
  }

  /// The key is always written, but a file may lack it.
  template <typename T>
  void optional(const char* key, const T& value) {
    (*this)(key, value);
  }

  /// The key stands only if the value is not the usual one.
  template <typename T>
  void unless(const char* key, const T& value, const T& usual) {
    if (value != usual) (*this)(key, value);
  }

  /// The key stands only if the text or list has something in it.
  template <typename T>
  void unless_empty(const char* key, const T& value) {
    if (!value.empty()) (*this)(key, value);
  }

  /// A list as an object, with each item under its `name`.
  template <typename T>
  void by_name(const char* key, const std::vector<T>& items) {
    Json& named_items = object[key] = Json::object();
    for (const T& item : items) named_items[item.name] = as_json(item);
  }

  template <typename T>
  void by_name(const char* key, const std::optional<T>& item) {
    if (item) by_name(key, std::vector{*item});
  }

  /// The fields of a member stand among its owner's.
  template <typename T>
  void include(const T& member) {
    JsonForm<T>::fields(*this, member);
  }

  /// The same for a member that may be absent. Its key `telltale` tells a reader that it is there.
  template <typename T>
  void include(const std::optional<T>& member, const char* /*telltale*/) {
    if (member) include(*member);
  }

  Json object = Json::object();
};

/// The `field` of `JsonForm::fields` when a file is read. Its functions mirror those of `FieldWriter`.
class FieldReader {
 public:
  explicit FieldReader(const Json& object) : object_(object) {
    if (!object.is_object()) throw Error("{:.60} is not an object in {{braces}}", to_text(object));
  }

  template <typename T>
  void operator()(const char* key, T& value) const {
    const Json& stored = object_.at(key);
    value = with_context(key, [&] { return json_as<T>(stored); });
  }

  template <typename T>
  void operator()(const char* key, std::optional<T>& value) const {
    if (object_.contains(key)) (*this)(key, value.emplace());
  }

  template <typename T>
  void optional(const char* key, T& value) const {
    if (object_.contains(key)) (*this)(key, value);
  }

  template <typename T>
  void unless(const char* key, T& value, const T& usual) const {
    value = usual;
    optional(key, value);
  }

  template <typename T>
  void unless_empty(const char* key, T& value) const {
    optional(key, value);
  }

  template <typename T>
  void by_name(const char* key, std::vector<T>& items) const {
    if (!object_.contains(key)) return;
    for (const auto& [name, stored] : object_[key].template get_ref<const Json::object_t&>()) {
      items.push_back(json_as<T>(stored));
      items.back().name = name;
    }
  }

  template <typename T>
  void by_name(const char* key, std::optional<T>& item) const {
    std::vector<T> items;
    by_name(key, items);
    if (!items.empty()) item = items.front();
  }

  template <typename T>
  void include(T& member) const {
    JsonForm<T>::fields(*this, member);
  }

  template <typename T>
  void include(std::optional<T>& member, const char* telltale) const {
    if (object_.contains(telltale)) include(member.emplace());
  }

 private:
  const Json& object_;
};

/// For a `write` that starts from its type's `fields`.
template <typename T>
Json fields_as_json(const T& value) {
  FieldWriter writer;
  writer.include(value);
  return std::move(writer.object);
}

template <typename T>
Json as_json(const T& value) {
  if constexpr (requires { JsonForm<T>::write(value); }) {
    return JsonForm<T>::write(value);
  } else {
    return fields_as_json(value);
  }
}

template <typename T>
T json_as(const Json& json) {
  if constexpr (requires { JsonForm<T>::read(json); }) {
    return JsonForm<T>::read(json);
  } else {
    T value{};
    FieldReader(json).include(value);
    return value;
  }
}

/// A figure that is not finite, such as a rate without cases, is null.
template <>
struct JsonForm<double> {
  static Json write(double value) { return std::isfinite(value) ? Json(value) : Json(); }
  static double read(const Json& json) { return json.is_null() ? NAN : json.get<double>(); }
};

/// The JSON library would turn -1 or 1e100 into any count.
template <>
struct JsonForm<std::size_t> {
  static Json write(std::size_t count) { return count; }
  static std::size_t read(const Json& json) {
    if (!json.is_number_integer() || json.get<double>() < 0)
      throw Error("{:.60} is not a whole number from 0", to_text(json));
    return json;
  }
};

template <typename T>
struct JsonForm<std::vector<T>> {
  static Json write(const std::vector<T>& items) {
    Json list = Json::array();
    for (const T& item : items) list.push_back(as_json(item));
    return list;
  }
  static std::vector<T> read(const Json& json) {
    std::vector<T> items;
    for (const Json& item : json.get_ref<const Json::array_t&>()) items.push_back(json_as<T>(item));
    return items;
  }
};

/// The form of an enumeration, from its table of `Named` values.
template <const auto& Names>
struct NamedForm {
  static Json write(auto value) { return name_in(Names, value); }
  static auto read(const Json& json) { return named(Names, json.get<std::string>(), "name").value; }
};

/// A list becomes its items, joined by commas.
Value plain_value(const Json& json);

}  // namespace anfe
