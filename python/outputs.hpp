#pragma once

#include "keywords.hpp"

// From ANFE's results to Python's objects.
namespace anfe::python {

/// Bytes that are not UTF-8 are kept as Python keeps them in file names.
nb::str to_python(const std::string& text);

nb::dict to_python(const Fields& fields);

/// An `anfe.Prediction`.
nb::object to_python(const Prediction& prediction);

/// A NumPy array that owns the values.
nb::object to_python(Matrix matrix);

/// A list of what `convert` gives for each item.
template <typename Items, typename Convert>
nb::list list_of(const Items& items, const Convert& convert) {
  nb::list list;
  for (const auto& item : items) list.append(to_python(convert(item)));
  return list;
}

}  // namespace anfe::python
