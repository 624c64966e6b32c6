// The benchmarks whose labels are in the images' names: All-Age-Faces and UTKFace.
#include <algorithm>
#include <unordered_map>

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

/// age_gender_group_date. With a field missing, one cannot tell which, so the label stays unknown.
bool is_utkface_name(std::string_view name) {
  const auto fields = split(name, "_");
  return fields.size() == 4 && std::ranges::all_of(fields, is_digits) && fields[0].size() <= 3 &&
         fields[1].size() == 1 && fields[2].size() == 1 && fields[3].size() >= 8;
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

struct NamingScheme {
  const char* layout;
  bool (*read)(Sample&);
  std::string_view main_folder;  ///< of the download, which repeats its images in further ones
};

constexpr NamingScheme schemes[] = {
    {"All-Age-Faces, labelled by the files' names", read_all_age_faces_name, "original images"},
    {"UTKFace, labelled by the files' names", read_utkface_name, "UTKFace"}};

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

/// Of the folders' names, only those of splits mean something here.
void read_folder_names(const fs::path& folder, Listing& listing) {
  std::set<std::string> unused;
  for (Sample& sample : listing.samples) {
    for (const std::string& name : folders_between(folder, sample.path)) {
      if (is_split_name(name)) {
        sample.split = name;
      } else {
        unused.insert(name);
      }
    }
  }
  if (!unused.empty()) listing.remarks.push_back("not taken for classes or persons: " + some_of(unused));
}

}  // namespace

Label add_columns_from_name(Sample& sample) {
  Sample named{.path = sample.path};
  for (const NamingScheme& scheme : schemes) scheme.read(named);
  sample.columns.merge(named.columns);
  return named.label;
}

void keep_one_version(Listing& listing, const std::function<std::string(const Sample&)>& version_of) {
  // A face in two splits is a leak to be found, and no second version. Empty for other names.
  const auto face_of = [](const Sample& sample) -> std::string {
    const std::string_view name = bare_name(sample.path);
    if (!is_all_age_faces_name(name) && !is_utkface_name(name)) return "";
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
    read_folder_names(folder, listing);
    keep_one_version(listing,
                     [&](const Sample& sample) { return join(folders_between(folder, sample.path), "/"); });
    return listing;
  }
  Listing plain{.layout = "a folder without labels"};
  for (const std::string& image : images) plain.samples.push_back({.path = image});
  return plain;
}

}  // namespace anfe
