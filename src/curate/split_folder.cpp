#include <algorithm>
#include <map>
#include <set>

#include "anfe/base/digest.hpp"
#include "anfe/base/interrupt.hpp"
#include "anfe/base/output_files.hpp"
#include "anfe/base/progress.hpp"
#include "anfe/base/text.hpp"
#include "anfe/base/walk.hpp"
#include "anfe/curate/split.hpp"
#include "anfe/dataset/given_face.hpp"
#include "anfe/dataset/manifest.hpp"
#include "anfe/dataset/persons.hpp"
#include "anfe/image/codec.hpp"

namespace anfe {
namespace {

/// What each new file is made from, by its path: a manifest's rows, or an image's path.
using Manifests = std::map<fs::path, Rows>;
using Copies = std::map<fs::path, std::string>;

/// The text itself if it can be one visible name in a folder, and else a digest of it.
std::string as_name(const std::string& text) {
  const bool usable = text.size() <= 200 && !text.starts_with('.') && text.find('/') == std::string::npos;
  return usable ? text : short_digest(text);
}

/// A folder's name for each `person_key`. Persons of two numberings may have the same number.
std::map<std::string, std::string> person_folders(const std::vector<Sample>& samples) {
  std::map<std::string, std::string> folders;
  std::map<std::string, int> uses;
  for (const Sample& sample : samples) {
    const auto [folder, is_new] = folders.try_emplace(person_key(sample), as_name(sample.person));
    if (!is_new) continue;
    if (const int earlier = uses[person_number(sample.person).value_or(folder->first)]++; earlier > 0)
      folder->second += fmt::format("~{}", earlier);
  }
  return folders;
}

Copies plan_copies(const Split& split, const fs::path& folder) {
  if (std::ranges::any_of(split.samples, has_given_face))
    throw UsageError(
        "class folders would lose the dataset's face boxes; use the manifests, or give `boxes` ignore");
  const std::map<std::string, std::string> persons = person_folders(split.samples);
  Copies copies;
  std::set<std::string> taken;  // in lower case, for file systems that ignore it
  std::map<std::string, int> last_number;
  for (const Subset& subset : split.subsets) {
    for (const std::size_t row : subset.rows) {
      const Sample& sample = split.samples[row];
      const fs::path image = sample.path;
      const std::string extension = has_image_extension(image) ? image.extension() : ".jpg";
      const fs::path stem = folder / subset.name / to_string(sample.label) / persons.at(person_key(sample)) /
                            as_name(image.stem());
      std::string name = stem.native() + extension;
      for (int& number = last_number[name]; !taken.insert(lower_case(name)).second;)
        name = fmt::format("{}~{}{}", stem, ++number, extension);
      copies.emplace(name, sample.path);
    }
  }
  return copies;
}

bool names_a_part(const std::string& name) {
  const auto words = split(name, "-");
  const auto is_side = [](std::string_view word) { return word == "train" || word == "test"; };
  if (words.size() == 3) return words[0] == "fold" && is_side(words[2]);
  return !words.empty() && is_side(words[0]) && (words.size() == 1 || parse_integer(words[1]));
}

void check_no_other_split(const fs::path& folder, const Manifests& manifests, const Copies& copies) {
  if (!fs::is_directory(folder)) return;
  const auto refuse = [](const fs::path& file) {
    throw Error("{} is not of this split, and could overlap with it; choose another folder", file);
  };
  for (const fs::directory_entry& entry : list_folder(folder)) {
    const fs::path& path = entry.path();
    if (!names_a_part(path.stem())) continue;
    if (path.extension() == ".csv" && !manifests.contains(path)) refuse(path);
    if (!entry.is_directory()) continue;
    for (const std::string& image : find_images(path)) {
      if (!copies.contains(image)) refuse(image);
    }
  }
}

/// A split writes `all.csv` and `unused.csv`, and subsets whose images `all.csv` lists.
bool is_of_an_earlier_split(const fs::path& file) {
  const fs::path all = file.parent_path() / "all.csv", unused = file.parent_path() / "unused.csv";
  for (const fs::path& manifest : {file, all, unused}) {
    if (!has_kind(manifest, OutputKind::manifest)) return false;
  }
  if (file == all || file == unused) return true;
  std::set<std::string> listed;
  for (const Sample& sample : read_manifest(all)) listed.insert(sample.path);
  return std::ranges::all_of(read_manifest(file),
                             [&](const Sample& sample) { return listed.contains(sample.path); });
}

void check_free(const Copies& copies) {
  for (const auto& [target, image] : copies) {
    stop_if_interrupted();
    if (fs::is_symlink(target) || fs::exists(target)) {
      if (!is_free_for(target, read_file(image, max_image_bytes)))
        throw Error("{} exists, and images are never replaced; choose another folder", target);
    }
  }
}

/// They are copies and not links, so that editing one cannot change the original.
void write_copies(const Copies& copies) {
  Progress progress("copies", copies.size());
  for (const auto& [target, image] : copies) {
    stop_if_interrupted();
    if (!fs::exists(target)) write_file(target, read_file(image, max_image_bytes), Access::owner);
    progress.advance();
  }
}

std::string text_of(const Split& split, const Rows& rows, const fs::path& file) {
  return manifest_text(samples_at(split.samples, rows), file.parent_path());
}

void check_replaceable(const Split& split, const Manifests& manifests) {
  for (const auto& [path, rows] : manifests) {
    if (!fs::exists(path) || is_free_for(path, text_of(split, rows, path)) || is_of_an_earlier_split(path))
      continue;
    throw UsageError("{} is not of an earlier split, and would be lost; choose another folder", path);
  }
}

void write_manifests(const Split& split, const Manifests& manifests) {
  AtomicFiles files;
  for (const auto& [path, rows] : manifests) files.add(path).write(text_of(split, rows, path));
  files.commit();
}

}  // namespace

void write_split(const Split& split, const fs::path& folder, bool class_folders,
                 const std::vector<fs::path>& inputs) {
  Manifests manifests = {{folder / "all.csv", split.used}, {folder / "unused.csv", split.unused}};
  for (const Subset& subset : split.subsets) manifests[folder / (subset.name + ".csv")] = subset.rows;
  const Copies copies = class_folders ? plan_copies(split, folder) : Copies();

  for (const auto& manifest : manifests) check_not_an_input(manifest.first, inputs);
  check_no_other_split(folder, manifests, copies);
  check_replaceable(split, manifests);
  check_free(copies);
  write_copies(copies);
  write_manifests(split, manifests);
}

}  // namespace anfe
