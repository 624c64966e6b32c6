#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "anfe/base/error.hpp"
#include "anfe/base/text.hpp"

namespace anfe {

/// The `name` of each row of a table.
template <typename Table>
std::vector<std::string> names_of(const Table& table) {
  std::vector<std::string> names;
  names.reserve(std::size(table));
  for (const auto& row : table) names.emplace_back(row.name);
  return names;
}

/// The row with this name in any letter case, or null.
template <typename Table>
auto* find_named(const Table& table, std::string_view name) {
  const std::string wanted = lower_case(name);
  for (const auto& row : table) {
    if (lower_case(row.name) == wanted) return &row;
  }
  return static_cast<decltype(&*std::begin(table))>(nullptr);
}

/// Throws, with the valid names, unless a row has this one. `what` says what they are names of.
template <typename Table>
void check_name(const Table& table, std::string_view name, const char* what) {
  if (!find_named(table, name))
    throw UsageError("unknown {} '{}'; choose from {}", what, name, join(names_of(table)));
}

/// The row with this name. Throws as `check_name` does.
template <typename Table>
const auto& named(const Table& table, std::string_view name, const char* what) {
  check_name(table, name, what);
  return *find_named(table, name);
}

/// A row of the table that gives an enumeration its names.
template <typename Value>
struct Named {
  std::string_view name;
  Value value;
};

template <typename Table, typename Value>
std::string name_in(const Table& table, Value value) {
  for (const auto& row : table) {
    if (row.value == value) return std::string(row.name);
  }
  return "";
}

}  // namespace anfe
