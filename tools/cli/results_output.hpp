#pragma once

#include "anfe/report/report.hpp"
#include "cli/command.hpp"

namespace anfe::cli {

/// The page of `--html` and the folder of `--figures`, with `--no-photos`.
class ReportOutput {
 public:
  explicit ReportOutput(Command& command);

  bool is_wanted() const { return !page_.empty() || !folder_.empty(); }

  /// Throws now if the folder could not be written after a long run. The command checks the page itself.
  void check() const;

  /// Whether so many runs must be loaded with their images' records.
  bool needs_images(std::size_t runs) const;

  void write(std::span<const Results> runs) const;

  ReportOptions options;

 private:
  fs::path page_;
  fs::path folder_;
};

/// Where the results of a run go: the file of `-o`, the reports, and tables on standard output.
class ResultsOutput {
 public:
  explicit ResultsOutput(Command& command);

  void write(const std::function<Results()>& run, int jobs) const;

 private:
  fs::path file_;
  ReportOutput reports_;
};

}  // namespace anfe::cli
