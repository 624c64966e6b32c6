// The benchmarks whose labels are in the images' paths: All-Age-Faces, UTKFace, AgeDB and AFAD.
#include <algorithm>
#include <unordered_map>

#include "anfe/base/text.hpp"
#include "anfe/base/walk.hpp"
#include "folders.hpp"
#include "label_files.hpp"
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
  return trim(name.substr(0, name.find('.')));
}

/// NNNNNAage
bool is_all_age_faces_name(std::string_view name) {
  return name.size() == 8 && name[5] == 'A' && is_digits(name.substr(0, 5)) && is_digits(name.substr(6));
}

bool read_all_age_faces_name(Sample& sample) {
  const std::string_view name = bare_name(sample.path);
  if (!is_all_age_faces_name(name)) return false;
  sample.label = name.substr(0, 5) <= "07380" ? Label::female : Label::male;
  set_age(sample, *parse_integer(name.substr(6)));
  return true;
}

/// age_gender_group_date, and perhaps stray text after the date. With a field missing, one cannot tell which,
/// so the label stays unknown.
bool is_utkface_name(std::string_view name) {
  constexpr std::size_t date_digits = 8;
  const auto fields = split(name, "_");
  return fields.size() >= 4 && std::ranges::all_of(std::span(fields).first(3), is_digits) &&
         fields[0].size() <= 3 && fields[1].size() == 1 && fields[2].size() == 1 &&
         fields[3].size() >= date_digits && is_digits(fields[3].substr(0, date_digits));
}

bool read_utkface_name(Sample& sample) {
  if (!is_utkface_name(bare_name(sample.path))) return false;
  const auto fields = split(bare_name(sample.path), "_");
  sample.label = fields[1] == "0" ? Label::male : fields[1] == "1" ? Label::female : Label::unknown;
  set_age(sample, *parse_integer(fields[0]));
  constexpr std::string_view groups[] = {"White", "Black", "Asian", "Indian", "Others"};
  if (fields[2] <= "4") sample.columns["group"] = groups[fields[2][0] - '0'];
  return true;
}

bool is_age(std::string_view text) { return is_digits(text) && text.size() <= 3; }

/// number_name_age_gender. The name may hold dots and underscores.
bool read_agedb_name(Sample& sample) {
  const std::string stem = fs::path(sample.path).stem();
  const auto fields = split(trim(stem), "_");
  if (fields.size() < 4 || !is_digits(fields.front()) || !is_age(fields.end()[-2])) return false;
  const std::string person(trim(join({fields.begin() + 1, fields.end() - 2}, " ")));
  if (fields.back().size() != 1 || parse_label(fields.back()) == Label::unknown || is_digits(person))
    return false;
  sample.label = parse_label(fields.back());
  if (!is_heap_name(person)) sample.person = person;
  set_age(sample, *parse_integer(fields.end()[-2]));
  return true;
}

/// age/gender/person-number, where the gender is 111 for male and 112 for female.
bool read_afad_path(Sample& sample) {
  const auto names = split(sample.path, "/");
  if (names.size() < 3) return false;
  const std::string_view age = names.end()[-3], gender = names.end()[-2];
  const auto numbers = split(bare_name(sample.path), "-");
  if (!is_age(age) || (gender != "111" && gender != "112")) return false;
  sample.label = gender == "111" ? Label::male : Label::female;
  if (numbers.size() == 2 && is_digits(numbers[0])) sample.person = numbers[0];
  set_age(sample, *parse_integer(age));
  return true;
}

struct NamingScheme {
  const char* layout;
  bool (*read)(Sample&);
  std::string_view main_folder;  ///< of the download, which repeats its images in further ones
  std::size_t folders_read = 0;  ///< above the image
};

constexpr NamingScheme schemes[] = {
    {"All-Age-Faces, labelled by the files' names", read_all_age_faces_name, "original images"},
    {"UTKFace, labelled by the files' names", read_utkface_name, "UTKFace"},
    {"AgeDB, labelled by the files' names", read_agedb_name, "AgeDB"},
    {"AFAD, labelled by the folders 111 (male) and 112 (female)", read_afad_path, "AFAD-Full", 2}};

/// The images in the shallowest folder of that name, or all if there is none.
Listing list_main_folder(const fs::path& folder, const std::vector<std::string>& images,
                         std::string_view name) {
  const auto depth_of = [&](const std::string& image) -> std::size_t {
    const std::vector<std::string> names = folders_between(folder, image);
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? SIZE_MAX : found - names.begin();
  };
  std::size_t shallowest = SIZE_MAX;
  for (const std::string& image : images) shallowest = std::min(shallowest, depth_of(image));
  Listing listing;
  for (const std::string& image : images) {
    if (depth_of(image) == shallowest) {
      listing.samples.push_back({.path = image});
    } else {
      listing.passed_over.push_back(image);
    }
  }
  return listing;
}

/// Of the folders' names that the scheme does not read, only those of splits mean something.
void read_folder_names(const fs::path& folder, const NamingScheme& scheme, Listing& listing) {
  std::set<std::string> unused;
  for (Sample& sample : listing.samples) {
    FolderNames names = folders_between(folder, sample.path);
    names.resize(names.size() - std::min(names.size(), scheme.folders_read));
    for (const std::string& name : names) {
      if (is_split_name(name)) {
        sample.split = name;
      } else {
        unused.insert(name);
      }
    }
  }
  if (!unused.empty()) listing.remarks.push_back("not taken for classes or persons: " + some_of(unused));
}

/// All-Age-Faces lists its splits in `image sets/train.txt` and `val.txt`, beside the folder of its images.
void read_image_sets(const fs::path& folder, Listing& listing) {
  FolderNames above = folders_between(folder, listing.samples.front().path);
  if (above.empty()) return;
  above.pop_back();
  const fs::path sets = descend(folder / join(above, "/"), {"image sets", "image_sets"});
  std::unordered_map<std::string, std::string> splits;
  for (const fs::directory_entry& entry : list_folder(sets)) {
    const std::string name = entry.path().stem();
    if (entry.path().extension() != ".txt" || !is_split_name(name)) continue;
    for_each_line(entry.path(), [&](const Words& words) { splits.emplace(bare_name(words.front()), name); });
  }
  for (Sample& sample : listing.samples) {
    if (sample.split.empty()) sample.split = splits[std::string(bare_name(sample.path))];
  }
}

}  // namespace

Label add_columns_from_name(Sample& sample) {
  Sample named{.path = sample.path};
  for (const NamingScheme& scheme : schemes) scheme.read(named);
  sample.columns.merge(named.columns);
  sample.person = named.person;
  return named.label;
}

void keep_one_version(Listing& listing, const std::function<std::string(const Sample&)>& version_of) {
  // A face in two splits is a leak to be found, and no second version. Empty for other names.
  const auto face_of = [](const Sample& sample) -> std::string {
    const std::string_view name = bare_name(sample.path);
    Sample named{.path = sample.path};
    if (!is_all_age_faces_name(name) && !is_utkface_name(name) && !read_agedb_name(named)) return "";
    return fmt::format("{}/{}", is_split_name(sample.split) ? sample.split : "", name);
  };
  const auto is_original = [](const std::string& version) {
    return lower_case(version).find("original") != std::string::npos;
  };
  std::unordered_map<std::string, std::string> kept_version;
  for (const Sample& sample : listing.samples) {
    const std::string version = version_of(sample);
    std::string& kept = kept_version.try_emplace(face_of(sample), version).first->second;
    if (is_original(version) && !is_original(kept)) kept = version;
  }
  std::erase_if(listing.samples, [&](const Sample& sample) {
    const std::string face = face_of(sample);
    if (face.empty() || kept_version.at(face) == version_of(sample)) return false;
    listing.passed_over.push_back(sample.path);
    return true;
  });
}

Listing list_by_file_names(const fs::path& folder) {
  const std::vector<std::string> images = find_images(folder);
  for (const NamingScheme& scheme : schemes) {
    Listing listing = list_main_folder(folder, images, scheme.main_folder);
    std::size_t understood = 0;
    for (Sample& sample : listing.samples) understood += scheme.read(sample);
    if (2 * understood <= listing.samples.size()) continue;
    listing.layout = scheme.layout;
    listing.persons_from = "the files' names";
    read_folder_names(folder, scheme, listing);
    keep_one_version(listing,
                     [&](const Sample& sample) { return join(folders_between(folder, sample.path), "/"); });
    if (scheme.read == read_all_age_faces_name) read_image_sets(folder, listing);
    return listing;
  }
  Listing plain{.layout = "a folder without labels"};
  for (const std::string& image : images) plain.samples.push_back({.path = image});
  return plain;
}

}  // namespace anfe
