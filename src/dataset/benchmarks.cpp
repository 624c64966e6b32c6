// The public benchmarks, each as it is downloaded.
#include <algorithm>
#include <set>
#include <unordered_map>

#include "anfe/base/csv.hpp"
#include "anfe/base/text.hpp"
#include "anfe/base/walk.hpp"
#include "layouts.hpp"

namespace anfe {
namespace {

/// FairFace's bands, so that tables of different datasets line up.
std::string age_band(std::int64_t age) {
  if (age < 10) return age < 3 ? "0-2" : "3-9";
  return age >= 70 ? "70+" : fmt::format("{}-{}", age / 10 * 10, age / 10 * 10 + 9);
}

void set_age(Sample& sample, std::int64_t age) {
  sample.columns["age"] = std::to_string(age);
  sample.columns["age_band"] = age_band(age);
}

bool is_digits(std::string_view text) {
  return !text.empty() && text.size() < 20 && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// The file's name up to its first dot.
std::string_view bare_name(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return name.substr(0, name.find('.'));
}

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
    const auto words = split(line, " \t,");
    if (!words.empty()) visit(words);
  }
}

/// NNNNNAage
bool is_all_age_faces_name(std::string_view name) {
  return name.size() == 8 && name[5] == 'A' && is_digits(name.substr(0, 5)) && is_digits(name.substr(6));
}

bool read_all_age_faces_name(Sample& sample) {
  const std::string_view name = bare_name(sample.path);
  if (!is_all_age_faces_name(name)) return false;
  sample.label = name.substr(0, 5) <= "07380" ? Label::female : Label::male;
  add_all_age_faces_columns(sample);
  return true;
}

/// age_gender_group_date. With a field missing, one cannot tell which, so the label stays unknown.
bool read_utkface_name(Sample& sample) {
  const auto fields = split(bare_name(sample.path), "_");
  if (fields.size() != 4 || !std::ranges::all_of(fields, is_digits) || fields[0].size() > 3 ||
      fields[1].size() > 1 || fields[2].size() > 1 || fields[3].size() < 8) {
    return false;
  }
  sample.label = fields[1] == "0" ? Label::male : fields[1] == "1" ? Label::female : Label::unknown;
  set_age(sample, *parse_integer(fields[0]));
  constexpr std::string_view groups[] = {"White", "Black", "Asian", "Indian", "Others"};
  if (fields[2] <= "4") sample.columns["group"] = groups[fields[2][0] - '0'];
  return true;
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

}  // namespace

void add_all_age_faces_columns(Sample& sample) {
  const std::string_view name = bare_name(sample.path);
  if (is_all_age_faces_name(name)) set_age(sample, *parse_integer(name.substr(6)));
}

std::vector<Sample> list_by_file_names(const fs::path& folder) {
  const auto images_in = [](const fs::path& part) {
    std::vector<Sample> samples;
    for (std::string& image : find_images(part)) samples.push_back({.path = std::move(image)});
    return samples;
  };
  // Both downloads may repeat their images in further folders.
  const fs::path part = first_existing(folder, {"original images", "UTKFace"}, folder);
  std::vector<Sample> plain = images_in(part);
  for (const auto read_name : {read_all_age_faces_name, read_utkface_name}) {
    std::vector<Sample> labelled = plain;
    std::size_t understood = 0;
    for (Sample& sample : labelled) understood += read_name(sample);
    if (2 * understood > labelled.size()) return labelled;
  }
  if (part != folder) return images_in(folder);
  return plain;
}

Listing list_lfw(const fs::path& folder) {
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
  return samples;
}

Listing list_fairface(const fs::path& folder) {
  Listing samples;
  for (const std::string part : {"train", "val"}) {
    const fs::path file = folder / fmt::format("fairface_label_{}.csv", part);
    if (!fs::exists(file)) continue;
    if (!samples) samples.emplace();
    CsvReader rows(file, {{"file"}, {"gender"}});
    const auto cell = [&](std::string_view name) { return rows.cell(rows.column({name})); };
    while (rows.next()) {
      samples->push_back({.path = folder / cell("file"),
                          .label = parse_label(cell("gender")),
                          .subject_in_centre = true,
                          .split = part,
                          .columns = {{"age_band", cell("age") == "more than 70" ? "70+" : cell("age")},
                                      {"group", cell("race")}}});
    }
  }
  return samples;
}

Listing list_adience(const fs::path& folder) {
  const bool aligned = fs::exists(folder / "aligned") || !fs::exists(folder / "faces");
  Listing samples;
  for (int fold = 0; fold < 5; ++fold) {
    const fs::path file = folder / fmt::format("fold_{}_data.txt", fold);
    if (!fs::exists(file)) continue;
    if (!samples) samples.emplace();
    CsvReader rows(file, {{"user_id"}, {"original_image"}, {"face_id"}, {"gender"}});
    const auto cell = [&](std::string_view name) { return rows.cell(rows.column({name})); };
    while (rows.next()) {
      const std::string name = fmt::format("{}_aligned_face.{}.{}", aligned ? "landmark" : "coarse_tilt",
                                           cell("face_id"), cell("original_image"));
      samples->push_back({.path = folder / (aligned ? "aligned" : "faces") / cell("user_id") / name,
                          .label = parse_label(cell("gender")),
                          .subject_in_centre = true,
                          .fold = fold,
                          .person = cell("user_id") + "/" + cell("face_id"),
                          .columns = {{"age_band", cell("age")}}});
    }
  }
  return samples;
}

Listing list_celeba(const fs::path& folder) {
  const fs::path attributes =
      first_existing(folder, {"list_attr_celeba.txt", "Anno/list_attr_celeba.txt"}, {});
  if (attributes.empty()) return std::nullopt;
  const fs::path images = first_existing(
      folder, {"img_align_celeba/img_align_celeba", "Img/img_align_celeba"}, folder / "img_align_celeba");
  auto persons = read_pairs(first_existing(folder, {"identity_CelebA.txt", "Anno/identity_CelebA.txt"}, {}));
  auto parts =
      read_pairs(first_existing(folder, {"list_eval_partition.txt", "Eval/list_eval_partition.txt"}, {}));
  std::map<std::string, std::string> part_names = {{"0", "train"}, {"1", "val"}, {"2", "test"}};

  std::vector<Sample> samples;
  std::size_t male_column = 0;
  for_each_line(attributes, [&](const auto& words) {
    if (male_column == 0) {
      // Rows start with a file name, which the line of attribute names lacks.
      const auto found = std::ranges::find(words, "Male");
      if (found != words.end()) male_column = found - words.begin() + 1;
      return;
    }
    const std::string name(words[0]);
    const std::string_view male = male_column < words.size() ? words[male_column] : "";
    samples.push_back({.path = images / name,
                       .label = male == "1"    ? Label::male
                                : male == "-1" ? Label::female
                                               : Label::unknown,
                       .person = persons[name],
                       .split = part_names[parts[name]]});
  });
  if (male_column == 0) throw Error("{}: found no attribute named Male", attributes);
  return samples;
}

}  // namespace anfe
