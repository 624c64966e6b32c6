#pragma once

#include "anfe/report/page.hpp"
#include "cli/command.hpp"

namespace anfe::cli {

/// `--html` and `--no-photos`.
void add_page_options(Command& command, PageOptions& page);

/// Where the results of a run go: the file of `-o`, the page of `--html`, and tables on standard output.
class ResultsOutput {
 public:
  explicit ResultsOutput(Command& command);

  void write(const Results& results, int jobs) const;

 private:
  fs::path file_;
  PageOptions page_;
};

}  // namespace anfe::cli
