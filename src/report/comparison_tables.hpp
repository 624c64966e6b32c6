#pragma once

#include "anfe/report/table.hpp"
#include "anfe/results/results.hpp"

// The tables of a results file from `anfe-compare`.
namespace anfe {

/// Each method at its full training size.
Table methods_table(const Results& results);

Table paired_tests_table(const Results& results);

}  // namespace anfe
