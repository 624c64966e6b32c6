#include "anfe/curate/selection.hpp"

#include "anfe/dataset/manifest.hpp"

namespace anfe {

SelectionFiles::SelectionFiles(fs::path kept, fs::path aside, const std::vector<fs::path>& inputs)
    : kept_(std::move(kept)), aside_(std::move(aside)) {
  if (aside_.empty()) {
    if (fs::is_other(kept_)) throw UsageError("{} is not a file, so --aside must name one", kept_);
    aside_ = fs::path(kept_).replace_extension(".aside.csv");
  }

  check_not_an_input(aside_, inputs);
  check_writable(aside_);
}

void SelectionFiles::write(const Selection& selection) const {
  const TablePaths paths(aside_.parent_path());
  const ExtraColumns reasons{{"reason", "reason_detail", "duplicate_of"}, [&](std::size_t i) {
                               const Sample& sample = selection.aside[i];
                               const std::string& original = sample.cell("duplicate_of");
                               return std::vector{sample.cell("reason"), sample.cell("reason_detail"),
                                                  original.empty() ? "" : paths.to_cell(original)};
                             }};
  AtomicFiles files;
  files.add(aside_).write(manifest_text(selection.aside, aside_.parent_path(), reasons));
  files.add(kept_).write(manifest_text(selection.kept, kept_.parent_path()));
  files.commit();
}

}  // namespace anfe
