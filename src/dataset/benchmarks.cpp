// LFW, FairFace and Adience, each as it is downloaded.
#include <algorithm>
#include <set>

#include "anfe/base/csv.hpp"
#include "anfe/base/text.hpp"
#include "anfe/base/walk.hpp"
#include "folders.hpp"
#include "label_files.hpp"
#include "layouts.hpp"

namespace anfe {
namespace {

std::vector<std::int64_t> numbers_in(std::string text) {
  std::ranges::replace_if(text, [](char c) { return c < '0' || c > '9'; }, ' ');
  std::vector<std::int64_t> numbers;
  for (const std::string_view word : split(text, " ")) numbers.push_back(parse_integer(word).value_or(0));
  return numbers;
}

/// In many copies, a spreadsheet has taken 3-9 and 10-19 for dates: "03-Sep", "9-Mar", "Oct-19". No other
/// band has those numbers.
std::string fairface_band(const std::string& cell) {
  const std::vector<std::int64_t> numbers = numbers_in(cell);
  const auto has = [&](int number) { return std::ranges::count(numbers, number) > 0; };
  if (has(9) || lower_case(cell).find("sep") != std::string::npos) return "3-9";
  if (has(19) || has(2019)) return "10-19";
  return has(70) ? "70+" : cell;
}

/// Besides its eight bands, Adience has single ages, other ranges and "None". Each gets the band with which
/// it shares the most years, if any.
std::map<std::string, std::string> adience_age(const std::string& cell) {
  constexpr std::pair<std::int64_t, std::int64_t> bands[] = {{0, 2},   {4, 6},   {8, 12},  {15, 20},
                                                             {25, 32}, {38, 43}, {48, 53}, {60, 100}};
  const std::vector<std::int64_t> ages = numbers_in(cell);
  if (ages.empty()) return {};
  const auto shared_years = [&](const auto& band) {
    return std::min(band.second, std::ranges::max(ages)) - std::max(band.first, std::ranges::min(ages)) + 1;
  };
  std::map<std::string, std::string> columns;
  if (ages.size() == 1) columns["age"] = cell;
  if (const auto band = std::ranges::max(bands, {}, shared_years); shared_years(band) > 0)
    columns["age_band"] = fmt::format("({}, {})", band.first, band.second);
  return columns;
}

}  // namespace

std::optional<Listing> list_lfw(const fs::path& folder) {
  if (!fs::exists(folder / "female_names.txt") && !fs::exists(folder / "male_names.txt")) return std::nullopt;
  const fs::path images = descend(folder, {"lfw-deepfunneled", "lfw_funneled", "lfw-funneled", "lfw"});
  std::vector<Sample> samples;
  std::set<std::string> listed;
  const auto add = [&](const fs::path& image, Label label) {
    samples.push_back(
        {.path = image, .label = label, .subject_in_centre = true, .person = image.parent_path().filename()});
  };
  for (const Label label : both_labels) {
    for_each_line(folder / (to_string(label) + "_names.txt"), [&](const Words& words) {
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
  const fs::path images =
      fs::exists(folder / "train") || fs::exists(folder / "val")
          ? folder
          : descend(folder, {"fairface-img-margin025-trainval", "fairface-img-margin125-trainval"});
  std::optional<Listing> listing;
  for (const std::string part : {"train", "val"}) {
    const fs::path file = folder / fmt::format("fairface_label_{}.csv", part);
    if (!fs::exists(file)) continue;
    if (!listing) listing = {.layout = "FairFace"};
    CsvReader rows(file, {{"file"}, {"gender"}});
    const auto cell = [&](std::string_view name) { return rows.cell(rows.column({name})); };
    while (rows.next()) {
      listing->samples.push_back(
          {.path = images / cell("file"),
           .label = parse_label(cell("gender")),
           .subject_in_centre = true,
           .split = part,
           .columns = {{"age_band", fairface_band(cell("age"))}, {"group", cell("race")}}});
    }
  }
  return listing;
}

std::optional<Listing> list_adience(const fs::path& folder) {
  const bool aligned = fs::exists(folder / "aligned") || !fs::exists(folder / "faces");
  const std::string version = aligned ? "aligned" : "faces";
  const fs::path images = descend(folder / version, {version});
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
      listing->samples.push_back({.path = images / cell("user_id") / name,
                                  .label = parse_label(cell("gender")),
                                  .subject_in_centre = true,
                                  .fold = fold,
                                  .person = cell("user_id") + "/" + cell("face_id"),
                                  .columns = adience_age(cell("age"))});
    }
  }
  return listing;
}

}  // namespace anfe
