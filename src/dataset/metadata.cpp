// Hugging Face's ImageFolder: a manifest named metadata.csv or metadata.jsonl, for all images or for each
// split.
#include <algorithm>
#include <unordered_map>

#include "anfe/base/walk.hpp"
#include "label_files.hpp"
#include "layouts.hpp"

namespace anfe {
namespace {

bool mentions_images(const fs::path& table) {
  std::string start(100'000, '\0');
  start.resize(InputFile(table).read(start));
  const Words words = split(start, " \t\r\n,;|\"");
  return find_image_name(words) != words.end();
}

/// A file of that name which lists no images describes something else.
std::optional<fs::path> metadata_of(const fs::path& folder) {
  for (const char* name : {"metadata.csv", "metadata.jsonl"}) {
    std::error_code ignored;
    if (fs::is_regular_file(folder / name, ignored) && mentions_images(folder / name)) return folder / name;
  }
  return std::nullopt;
}

/// The last folder with a split's name: the table's own, or one below it.
std::string split_by_folder(const fs::path& table, const fs::path& image) {
  const fs::path home = table.parent_path().lexically_normal();
  std::string split;
  for (const fs::path& name : home.filename() / image.parent_path().lexically_relative(home)) {
    if (is_split_name(name.native())) split = name;
  }
  return split;
}

}  // namespace

std::vector<fs::path> find_metadata(const fs::path& folder) {
  if (const auto own = metadata_of(folder)) return {*own};
  std::vector<fs::path> tables;
  for (const fs::path& subfolder : list_subfolders(folder)) {
    if (const auto table = metadata_of(subfolder)) tables.push_back(*table);
  }
  return tables;
}

Listing list_metadata(const std::vector<fs::path>& tables, const DatasetOptions& options) {
  Listing all;
  for (const fs::path& table : tables) {
    Listing part = list_manifest(table, options);
    for (Sample& sample : part.samples) {
      if (sample.split.empty()) sample.split = split_by_folder(table, sample.path);
    }
    if (!all.has_labels()) all.layout = fmt::format("{}, {}", table.filename(), part.layout);
    if (all.persons_from.empty()) all.persons_from = part.persons_from;
    if (all.advice.empty()) all.advice = part.advice;
    std::ranges::move(part.samples, std::back_inserter(all.samples));
    std::ranges::move(part.remarks, std::back_inserter(all.remarks));
  }
  return all;
}

Listing combined(Listing metadata, Listing by_names) {
  const bool metadata_leads = metadata.has_labels() || !by_names.has_labels();
  Listing& main = metadata_leads ? metadata : by_names;
  Listing& other = metadata_leads ? by_names : metadata;
  std::unordered_map<std::string, const Sample*> by_path;
  for (const Sample& sample : other.samples) by_path[fs::path(sample.path).lexically_normal()] = &sample;
  for (Sample& sample : main.samples) {
    const auto found = by_path.find(fs::path(sample.path).lexically_normal());
    if (found == by_path.end()) continue;
    const Sample& more = *found->second;
    sample.columns.insert(more.columns.begin(), more.columns.end());
    if (sample.label != Label::unknown) sample.columns.erase("label_before");
    if (!sample.fold) sample.fold = more.fold;
    if (sample.split.empty()) sample.split = more.split;
    if (sample.person.empty() || (!metadata_leads && !more.person.empty())) sample.person = more.person;
  }
  main.persons_from = metadata.persons_from.empty() ? by_names.persons_from : metadata.persons_from;
  if (!metadata_leads) main.layout += ", with the columns of its metadata";
  return std::move(main);
}

}  // namespace anfe
