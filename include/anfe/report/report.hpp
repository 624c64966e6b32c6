#pragma once

#include <span>

#include "anfe/report/table.hpp"
#include "anfe/results/results.hpp"

namespace anfe {

struct Figure {
  std::string name;  ///< says what it shows, as a file's name
  std::string caption;
  std::string svg;
  bool is_wide = false;   ///< it needs the page's whole width
  bool is_photo = false;  ///< it is made from the test images
};

/// What to show beside the usual figures and tables.
struct ReportOptions {
  std::vector<std::string> by;  ///< the columns of a fairness audit
  bool paper_tables = false;    ///< the source paper's tables and figures
  std::vector<std::string>
      rows;  ///< the methods to audit, to compare as the paper does, and to draw confusion matrices of
  bool photos = true;      ///< without them, nothing shows or names an image
  std::uint64_t seed = 0;  ///< of the audit's bootstrap

  bool asks_for_more() const { return !by.empty() || paper_tables || !rows.empty(); }

  /// Those of `rows`, or else `by_default`.
  std::vector<Method> methods_in(const Results& results, std::vector<Method> by_default) const;
};

/// The figures and tables of one run, or of several together.
struct Report {
  const Results* run = nullptr;  ///< null for several
  std::vector<Figure> figures;
  std::vector<Figure> confusion_matrices;
  std::vector<Table> tables;
  bool is_brief = false;
};

/// One for each run. With several runs, one of all together stands first. A method has the same colour and
/// marker in all.
std::vector<Report> make_reports(std::span<const Results> runs, const ReportOptions& options);

/// A page of more runs than this would be too long to read, and gets brief reports.
inline constexpr std::size_t max_runs_in_full = 10;

/// As `make_reports`, but the first compares only the runs' main methods, and the others have only the tables
/// and what the options ask for. Unless they ask for something, the runs need no images.
std::vector<Report> make_brief_reports(std::span<const Results> runs, const ReportOptions& options);

}  // namespace anfe
