#pragma once

#include "anfe/report/report.hpp"
#include "anfe/results/audit.hpp"

namespace anfe {

/// By the options' columns, for the main method and each baseline, or for the options' rows.
std::vector<Audit> audits_of(const Results& results, const ReportOptions& options);

/// For a reader: each audit's cells, and then the gaps of all.
std::vector<Table> audit_tables(const Results& results, const std::vector<Audit>& audits);

/// For a program: one table for all runs, with rates as fractions, and each audit's gap on each of its rows.
Table audit_table_in_full(std::span<const Results> runs, const ReportOptions& options);

}  // namespace anfe
