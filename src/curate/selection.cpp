#include "anfe/curate/selection.hpp"

#include <algorithm>

#include "anfe/base/text.hpp"
#include "anfe/dataset/manifest.hpp"

namespace anfe {
namespace {

std::vector<std::string> flags_of(const Sample& sample) {
  std::vector<std::string> names;
  for (const std::string_view name : split(sample.cell("flag"), ";")) names.emplace_back(trim(name));
  return names;
}

}  // namespace

bool has_flag(const Sample& sample, std::string_view flag) {
  return std::ranges::count(flags_of(sample), flag) > 0;
}

void set_flag(Sample& sample, std::string_view flag, bool raised) {
  std::vector<std::string> names = flags_of(sample);
  std::erase(names, flag);
  if (raised) names.emplace_back(flag);
  sample.columns["flag"] = join(names, "; ");
}

bool is_confirmed(const Sample& sample) {
  return sample.label != Label::unknown && parse_label(sample.cell("review")) == sample.label;
}

void update_doubt(Sample& sample) {
  const auto p_female = parse_number_cell(sample.cell("p_female"));
  sample.columns["doubt"] =
      !p_female || sample.label == Label::unknown
          ? ""
          : fmt::format("{:.4f}", sample.label == Label::female ? 1 - *p_female : *p_female);
}

void set_reason(Sample& sample, const std::string& reason, const std::string& detail) {
  sample.columns["reason"] = reason;
  sample.columns["reason_detail"] = detail;
}

void check_not_an_input(const fs::path& output, const std::vector<fs::path>& inputs) {
  for (const fs::path& input : inputs) {
    std::error_code ignored;
    if (fs::equivalent(output, input, ignored) || fs::equivalent(output, input / "manifest.csv", ignored))
      throw UsageError("{} is also an input, and its rows would be lost; choose another output", output);
  }
}

SelectionFiles::SelectionFiles(fs::path kept, fs::path aside, const std::vector<fs::path>& inputs)
    : kept_(std::move(kept)), aside_(std::move(aside)) {
  if (aside_.empty()) {
    if (fs::is_other(kept_)) throw UsageError("{} is not a file, so --aside must name one", kept_);
    aside_ = fs::path(kept_).replace_extension(".aside.csv");
  }
  check_not_an_input(kept_, inputs);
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
  AtomicFile kept(kept_), aside(aside_);
  kept.write(manifest_text(selection.kept, kept_.parent_path()));
  aside.write(manifest_text(selection.aside, aside_.parent_path(), reasons));
  kept.finish_writing();
  aside.commit();
  kept.commit();
}

}  // namespace anfe
