// CelebA as its publisher gives it, as Kaggle does, and as CelebAMask-HQ.
#include <algorithm>
#include <unordered_map>

#include "anfe/base/text.hpp"
#include "folders.hpp"
#include "label_files.hpp"
#include "layouts.hpp"

namespace anfe {
namespace {

using ByImage = std::unordered_map<std::string, std::string>;

/// Empty if the download lacks it.
fs::path find_list(const fs::path& folder, const std::string& name) {
  for (const char* place : {"", "Anno", "Eval", "annotations"}) {
    for (const char* extension : {".txt", ".csv"}) {
      std::error_code ignored;
      if (const fs::path file = folder / place / (name + extension); fs::exists(file, ignored)) return file;
    }
  }
  return {};
}

/// The number beside each image's name.
ByImage read_numbers(const fs::path& file) {
  ByImage numbers;
  if (file.empty()) return numbers;
  for_each_line(file, [&](const Words& words) {
    const auto name = find_image_name(words);
    if (name == words.end()) return;
    const bool is_last = name + 1 == words.end();
    const auto number = words.size() < 2 ? std::nullopt : parse_integer(is_last ? name[-1] : name[1]);
    if (!number) throw Error("{}: found no whole number beside {}", file, *name);
    numbers.emplace(*name, std::to_string(*number));
  });
  if (numbers.empty()) throw Error("{}: found no line with an image's name and a number", file);
  return numbers;
}

/// For each image of CelebA-HQ, its name in CelebA. A line has both images' numbers, and then that name.
ByImage read_originals(const fs::path& file) {
  ByImage originals;
  if (file.empty()) return originals;
  for_each_line(file, [&](const Words& words) {
    const auto name = find_image_name(words);
    if (name != words.end() && name - words.begin() >= 2)
      originals.emplace(fmt::format("{}.jpg", name[-2]), *name);
  });
  return originals;
}

/// Where the attribute Male stands, counted from the image's name. The publisher's header has no title above
/// the names, Kaggle's has one, and pandas may put row numbers in front.
struct AttributeHeader {
  std::ptrdiff_t male_offset;
  std::ptrdiff_t titles_after_name;

  /// Nothing for a line that is not the header.
  static std::optional<AttributeHeader> from(const Words& words) {
    static const std::set<std::string> name_titles = {"file",     "file_name", "filename",   "id",  "idx",
                                                      "image",    "image_id",  "image_name", "img", "img_id",
                                                      "img_name", "name",      "path"};
    const auto male = std::ranges::find(words, "male", lower_case);
    if (male == words.end()) return std::nullopt;
    const auto title =
        std::ranges::find_if(words, [](auto word) { return name_titles.contains(lower_case(word)); });
    const std::ptrdiff_t name_at = title == words.end() ? -1 : title - words.begin();
    return AttributeHeader{male - words.begin() - name_at, std::ssize(words) - 1 - name_at};
  }

  /// Empty for a row with a cell too many or too few, since that place may then hold another attribute.
  std::string_view male_in(const Words& row, Words::const_iterator name) const {
    const bool fits = row.end() - name - 1 == titles_after_name && name - row.begin() + male_offset >= 0;
    return fits ? name[male_offset] : "";
  }
};

/// Each image's name and label.
std::vector<Sample> read_attributes(const fs::path& file) {
  static const LabelReader label_of({{"1", Label::male},
                                     {"true", Label::male},
                                     {"-1", Label::female},
                                     {"0", Label::female},
                                     {"false", Label::female}});
  std::vector<Sample> samples;
  std::optional<AttributeHeader> header;
  for_each_line(file, [&](const Words& words) {
    const auto name = find_image_name(words);
    if (name == words.end()) {
      if (const auto found = AttributeHeader::from(words)) header = found;
    } else if (header) {
      const std::string_view male = header->male_in(words, name);
      samples.push_back({.path = std::string(*name), .label = label_of(male)});
      if (!male.empty() && samples.back().label == Label::unknown)
        throw Error("{}: the attribute Male of {} is '{}', and not 1 or -1", file, *name, male);
    }
  });
  if (!header) throw Error("{}: found no attribute named Male", file);
  return samples;
}

std::string split_name(const std::string& part) {
  return part == "0" ? "train" : part == "1" ? "val" : part == "2" ? "test" : part;
}

}  // namespace

std::optional<Listing> list_celeba(const fs::path& folder) {
  const fs::path attributes = find_list(folder, "list_attr_celeba");
  const fs::path hq_attributes = find_list(folder, "CelebAMask-HQ-attribute-anno");
  if (attributes.empty() && hq_attributes.empty()) return std::nullopt;
  const fs::path usual_images = descend(folder, {"img_align_celeba", "Img", "img_celeba"});
  const bool is_hq = attributes.empty() || (!hq_attributes.empty() && usual_images == folder);
  const fs::path images = descend(is_hq ? descend(folder, {"CelebA-HQ-img"}) : usual_images, {"images"});

  const fs::path identities = find_list(folder, "identity_CelebA");
  ByImage persons = read_numbers(identities), parts = read_numbers(find_list(folder, "list_eval_partition"));
  ByImage originals = read_originals(find_list(folder, "CelebA-HQ-to-CelebA-mapping"));
  Listing listing{.samples = read_attributes(is_hq ? hq_attributes : attributes),
                  .layout = is_hq ? "CelebAMask-HQ" : "CelebA",
                  .persons_from = identities.filename()};
  for (Sample& sample : listing.samples) {
    const std::string in_celeba = is_hq ? originals[sample.path] : sample.path;
    sample.person = persons[in_celeba];
    sample.split = split_name(parts[in_celeba]);
    sample.path = images / sample.path;
  }
  if (!listing.has_labels()) listing.advice = "each row needs 1 or -1 for every attribute of the header";
  return listing;
}

}  // namespace anfe
