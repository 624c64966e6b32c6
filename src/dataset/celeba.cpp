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

/// The number after each image's name.
ByImage read_numbers(const fs::path& file) {
  ByImage numbers;
  if (file.empty()) return numbers;
  for_each_line(file, [&](const Words& words) {
    const auto name = find_image_name(words);
    if (words.end() - name < 2) return;
    const auto number = parse_integer(name[1]);
    numbers.emplace(*name, number ? std::to_string(*number) : std::string(name[1]));
  });
  if (numbers.empty()) throw Error("{}: found no line with an image's name and then a number", file);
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

Label label_of_attribute(std::string_view male) {
  const auto number = parse_integer(male);
  if (number == 1 || lower_case(male) == "true") return Label::male;
  return number == -1 || number == 0 || lower_case(male) == "false" ? Label::female : Label::unknown;
}

/// Each image's name and label, by the attribute Male. The publisher's header has no title above the images'
/// names and Kaggle's has one, so the columns are matched from the right.
std::vector<Sample> read_attributes(const fs::path& file) {
  std::vector<Sample> samples;
  std::vector<std::size_t> attributes;  // of each sample
  std::size_t male_from_end = 0, titles = 0;
  for_each_line(file, [&](const Words& words) {
    const auto name = find_image_name(words);
    if (name == words.end()) {
      const auto male = std::ranges::find(words, "male", lower_case);
      if (male == words.end() || !samples.empty()) return;
      male_from_end = words.end() - male;
      titles = words.size();
      return;
    }
    const std::size_t count = words.end() - name - 1;
    const bool fits = male_from_end > 0 && male_from_end <= count && count <= titles;
    samples.push_back(
        {.path = std::string(*name),
         .label = fits ? label_of_attribute(words[words.size() - male_from_end]) : Label::unknown});
    attributes.push_back(count);
  });
  if (male_from_end == 0) throw Error("{}: found no attribute named Male", file);

  // In a row with a cell too many or too few, that place may hold another attribute.
  std::map<std::size_t, std::size_t> rows_by_length;
  for (const std::size_t count : attributes) ++rows_by_length[count];
  const auto usual = std::ranges::max_element(
      rows_by_length, {}, [](const auto& entry) { return std::pair(entry.second, entry.first); });
  for (std::size_t row = 0; row < samples.size(); ++row) {
    if (attributes[row] != usual->first) samples[row].label = Label::unknown;
  }
  return samples;
}

std::string split_name(const std::string& part) {
  return part == "0" ? "train" : part == "1" ? "val" : part == "2" ? "test" : is_split_name(part) ? part : "";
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
