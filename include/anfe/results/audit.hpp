#pragma once

#include "anfe/evaluate/gap.hpp"
#include "anfe/results/results.hpp"

namespace anfe {

/// The images that have one value in each of an audit's columns.
struct AuditCell {
  std::vector<std::string> values;
  Accuracy figures;  ///< its `accuracy_interval` allows for persons with several images
  Rows rows;

  /// Such a cell is shown, but never named the best or the worst.
  bool is_small() const;

  /// "female, Black, 3-9".
  std::string name() const { return join(values); }
};

/// One method's accuracy in each combination of some columns, as in Gender Shades.
struct Audit {
  Method method;
  std::vector<std::string> columns;
  std::vector<AuditCell> cells;    ///< those that have images, in natural order
  std::optional<AccuracyGap> gap;  ///< among the cells that are not small, if there are two
};

inline constexpr std::size_t max_audit_cells = 2000;

/// A column is `label`, `person`, `fold`, or any other that the images have. Throws for a wrong name. `seed`
/// is the bootstrap's.
Audit audit(const Results& results, const Method& method, const std::vector<std::string>& columns,
            std::uint64_t seed = 0);

/// Only the cells, with plain Wilson intervals. The columns must be spelt as the images have them.
std::vector<AuditCell> audit_cells(const Results& results, const Method& method,
                                   const std::vector<std::string>& columns);

}  // namespace anfe
