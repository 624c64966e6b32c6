#pragma once

#include "anfe/base/json.hpp"

namespace anfe {

/// A whole number from 0. The library's own conversion would turn -1 or 1e100 into any count.
inline std::size_t count_at(const Json& object, const char* key) {
  if (!object.at(key).is_number_unsigned()) throw Error("'{}' is not a whole number from 0", key);
  return object[key];
}

}  // namespace anfe
