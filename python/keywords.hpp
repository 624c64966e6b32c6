#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>

#include "anfe/anfe.hpp"

namespace anfe::python {

namespace nb = nanobind;

/// A call's keyword arguments. They have the names of the commands' long options, with `_` for `-`.
class Keywords {
 public:
  explicit Keywords(const nb::kwargs& given) { left_.update(given); }

  // Each takes the keywords of one struct.
  PipelineOptions pipeline();
  DatasetOptions dataset();
  PredictOptions prediction();
  BuildOptions building(const PipelineOptions& pipeline);
  EvaluationOptions evaluation();
  CompareOptions comparison();
  ModelChoice model(nb::handle chosen);

  /// Raises `TypeError` for a keyword that nothing took, so that a misspelt one is never ignored.
  void finish() const;

 private:
  /// `None` if it was not given.
  nb::object pop(const char* name) { return left_.attr("pop")(name, nb::none()); }

  template <typename T>
  void take(const char* name, T& target);

  /// A name from the table, or several if `target` is a list.
  template <typename T, typename Table>
  void take_choice(const char* name, T& target, const Table& names);

  nb::dict left_;
};

}  // namespace anfe::python
