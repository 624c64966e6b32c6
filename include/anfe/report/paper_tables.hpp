#pragma once

#include "anfe/report/report.hpp"

namespace anfe {

/// The tables of Makinist and Aydin (2025), in their form: Tables 2 to 4 for each embedder's averages, Table
/// 5's comparison of models, and Table 7's time a face. The last two have the options' rows, if there are
/// any.
std::vector<Table> paper_tables(const Results& results, const ReportOptions& options);

}  // namespace anfe
