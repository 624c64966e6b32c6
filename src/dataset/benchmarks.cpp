// The public benchmarks that come with label files, each as it is downloaded.
#include <algorithm>
#include <set>
#include <unordered_map>

#include "anfe/base/csv.hpp"
#include "anfe/base/text.hpp"
#include "anfe/base/walk.hpp"
#include "layouts.hpp"

namespace anfe {
namespace {

/// The first of `names` that exists in `folder`, or else `otherwise`.
fs::path first_existing(const fs::path& folder, std::initializer_list<const char*> names,
                        const fs::path& otherwise) {
  for (const char* name : names) {
    if (fs::exists(folder / name)) return folder / name;
  }
  return otherwise;
}

/// Calls `visit` with the words of each line.
template <typename Visit>
void for_each_line(const fs::path& file, const Visit& visit) {
  const std::string text = read_file(file, max_csv_bytes);
  for (const std::string_view line : split(trim(text), "\r\n")) {
    const auto words = split(line, " \t,;\"");
    if (!words.empty()) visit(words);
  }
}

/// The second word of each line, by the first; empty if the file is absent.
std::unordered_map<std::string, std::string> read_pairs(const fs::path& file) {
  std::unordered_map<std::string, std::string> pairs;
  if (file.empty()) return pairs;
  for_each_line(file, [&](const auto& words) {
    if (words.size() == 2) pairs.emplace(words[0], words[1]);
  });
  return pairs;
}

/// Each file's name and label, by the attribute Male. The publisher's header has no title above the file
/// names and Kaggle's has one, so the columns are matched from the right.
std::vector<std::pair<std::string, Label>> read_celeba_labels(const fs::path& file) {
  std::vector<std::pair<std::string, Label>> labels;
  std::size_t male_from_end = 0, row_length = 0;
  for_each_line(file, [&](const std::vector<std::string_view>& words) {
    if (male_from_end == 0) {
      male_from_end = words.end() - std::ranges::find(words, "male", lower_case);
      return;
    }
    const auto name =
        std::ranges::find_if(words, [](std::string_view word) { return has_image_extension(word); });
    if (name == words.end()) return;
    // In a row with a cell too many or too few, that place may hold another attribute.
    if (labels.empty()) row_length = words.size();
    const bool whole = words.size() == row_length && male_from_end <= row_length;
    const auto male = whole ? parse_integer(words[row_length - male_from_end]) : std::nullopt;
    const bool female = male == -1 || male == 0;
    labels.emplace_back(*name, male == 1 ? Label::male : female ? Label::female : Label::unknown);
  });
  if (male_from_end == 0) throw Error("{}: found no attribute named Male", file);
  return labels;
}

}  // namespace

std::optional<Listing> list_lfw(const fs::path& folder) {
  if (!fs::exists(folder / "female_names.txt") && !fs::exists(folder / "male_names.txt")) return std::nullopt;
  const fs::path images = first_existing(folder, {"lfw-deepfunneled", "lfw_funneled", "lfw"}, folder);
  std::vector<Sample> samples;
  std::set<std::string> listed;
  const auto add = [&](const fs::path& image, Label label) {
    samples.push_back(
        {.path = image, .label = label, .subject_in_centre = true, .person = image.parent_path().filename()});
  };
  for (const Label label : both_labels) {
    for_each_line(folder / (to_string(label) + "_names.txt"), [&](const auto& words) {
      std::string name(words[0]);
      if (!name.ends_with(".jpg")) name += ".jpg";
      add(images / name.substr(0, name.rfind('_')) / name, label);
      listed.insert(samples.back().path);
    });
  }
  for (const std::string& image : find_images(images)) {
    if (!listed.contains(image)) add(image, Label::unknown);
  }
  return Listing{std::move(samples), "LFW", "the files' names"};
}

std::optional<Listing> list_fairface(const fs::path& folder) {
  std::optional<Listing> listing;
  for (const std::string part : {"train", "val"}) {
    const fs::path file = folder / fmt::format("fairface_label_{}.csv", part);
    if (!fs::exists(file)) continue;
    if (!listing) listing = {.layout = "FairFace"};
    CsvReader rows(file, {{"file"}, {"gender"}});
    const auto cell = [&](std::string_view name) { return rows.cell(rows.column({name})); };
    while (rows.next()) {
      listing->samples.push_back(
          {.path = folder / cell("file"),
           .label = parse_label(cell("gender")),
           .subject_in_centre = true,
           .split = part,
           .columns = {{"age_band", cell("age") == "more than 70" ? "70+" : cell("age")},
                       {"group", cell("race")}}});
    }
  }
  return listing;
}

std::optional<Listing> list_adience(const fs::path& folder) {
  const bool aligned = fs::exists(folder / "aligned") || !fs::exists(folder / "faces");
  std::optional<Listing> listing;
  for (int fold = 0; fold < 5; ++fold) {
    const fs::path file = folder / fmt::format("fold_{}_data.txt", fold);
    if (!fs::exists(file)) continue;
    if (!listing) listing = {.layout = "Adience", .persons_from = "user_id and face_id"};
    CsvReader rows(file, {{"user_id"}, {"original_image"}, {"face_id"}, {"gender"}});
    const auto cell = [&](std::string_view name) { return rows.cell(rows.column({name})); };
    while (rows.next()) {
      const std::string name = fmt::format("{}_aligned_face.{}.{}", aligned ? "landmark" : "coarse_tilt",
                                           cell("face_id"), cell("original_image"));
      listing->samples.push_back({.path = folder / (aligned ? "aligned" : "faces") / cell("user_id") / name,
                                  .label = parse_label(cell("gender")),
                                  .subject_in_centre = true,
                                  .fold = fold,
                                  .person = cell("user_id") + "/" + cell("face_id"),
                                  .columns = {{"age_band", cell("age")}}});
    }
  }
  return listing;
}

std::optional<Listing> list_celeba(const fs::path& folder) {
  const fs::path attributes =
      first_existing(folder, {"list_attr_celeba.txt", "Anno/list_attr_celeba.txt"}, {});
  if (attributes.empty()) return std::nullopt;
  const fs::path images = first_existing(
      folder, {"img_align_celeba/img_align_celeba", "Img/img_align_celeba"}, folder / "img_align_celeba");
  auto persons = read_pairs(first_existing(folder, {"identity_CelebA.txt", "Anno/identity_CelebA.txt"}, {}));
  auto parts =
      read_pairs(first_existing(folder, {"list_eval_partition.txt", "Eval/list_eval_partition.txt"}, {}));
  std::map<std::string, std::string> part_names = {{"0", "train"}, {"1", "val"}, {"2", "test"}};

  Listing listing{.layout = "CelebA", .persons_from = "identity_CelebA.txt"};
  for (const auto& [name, label] : read_celeba_labels(attributes)) {
    listing.samples.push_back(
        {.path = images / name, .label = label, .person = persons[name], .split = part_names[parts[name]]});
  }
  return listing;
}

}  // namespace anfe
