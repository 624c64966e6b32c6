#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

// A record as named plain values, for code that shows every field and knows none of them.
namespace anfe {

/// `std::monostate` is a figure that has no value, such as a rate without cases.
using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

/// As ANFE's files spell it, but text has no quotes, and a missing value is empty.
std::string to_string(const Value& value);

struct Field {
  std::string name;
  Value value;
};

using Fields = std::vector<Field>;

}  // namespace anfe
