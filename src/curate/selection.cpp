#include "anfe/curate/selection.hpp"

#include "anfe/base/output_files.hpp"
#include "anfe/base/streams.hpp"
#include "anfe/dataset/manifest.hpp"

namespace anfe {
namespace {

/// What a manifest's paths start from. For a stream, that is the working folder.
fs::path folder_of(const fs::path& manifest) { return is_stream(manifest) ? "" : manifest.parent_path(); }

}  // namespace

SelectionFiles::SelectionFiles(fs::path kept, fs::path aside, const std::vector<fs::path>& inputs)
    : kept_(std::move(kept)), aside_(std::move(aside)) {
  if (aside_.empty()) {
    if (is_stream(kept_)) throw UsageError("{} is not a file, so `aside` must name one", kept_);
    aside_ = fs::path(kept_).replace_extension(".aside.csv");
    check_not_an_input(aside_, inputs);
    reserve_output(aside_, OutputKind::manifest);
  }
}

void SelectionFiles::write(const Selection& selection) const {
  const TablePaths paths(folder_of(aside_));
  const ExtraColumns reasons{{"reason", "reason_detail", "duplicate_of"}, [&](std::size_t i) {
                               const Sample& sample = selection.aside[i];
                               const std::string& original = sample.cell("duplicate_of");
                               return std::vector{sample.cell("reason"), sample.cell("reason_detail"),
                                                  original.empty() ? "" : paths.to_cell(original)};
                             }};
  AtomicFiles files;
  files.add(aside_).write(manifest_text(selection.aside, folder_of(aside_), reasons));
  files.add(kept_).write(manifest_text(selection.kept, folder_of(kept_)));
  files.commit();
}

}  // namespace anfe
