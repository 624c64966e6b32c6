#include "anfe/dataset/persons.hpp"

#include <algorithm>

#include "anfe/base/digest.hpp"
#include "anfe/base/text.hpp"
#include "unicode.hpp"

namespace anfe {
namespace {

constexpr std::string_view digits = "0123456789";

/// What datasets put before a person's number: nothing, a letter or two, or a word for a person.
bool is_number_prefix(const std::string& word) {
  static const std::set<std::string> words = {"identity", "individual", "participant", "patient",
                                              "person",   "personid",   "sub",         "subj",
                                              "subject",  "subjectid",  "user"};
  return word.size() <= 2 || words.contains(word);
}

}  // namespace

std::optional<std::string> person_number(std::string_view person) {
  const std::size_t start = person.find_first_of(digits);
  if (start == std::string_view::npos) return std::nullopt;
  std::string prefix = lower_case(person.substr(0, start));
  std::erase_if(prefix, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '#'; });
  if (!is_number_prefix(prefix)) return std::nullopt;

  // As text, since an identifier may have more digits than a double holds.
  std::string_view number = person.substr(start);
  if (const std::size_t end = number.find_first_not_of(digits); end != std::string_view::npos) {
    const bool has_point = number[end] == '.' || number[end] == ',';
    if (!has_point || number.find_first_not_of('0', end + 1) != std::string_view::npos) return std::nullopt;
    number = number.substr(0, end);
  }
  while (number.size() > 1 && number.starts_with('0')) number.remove_prefix(1);
  return prefix.append(number);
}

std::string person_key(const Sample& sample) {
  if (const auto number = person_number(sample.person))
    return *number + " in " + sample.cell(numbering_column);
  std::string name = lower_case(composed(sample.person));
  std::ranges::replace(name, '_', ' ');
  return name;
}

void assign_numbering(std::span<Sample> dataset, std::string_view content) {
  std::vector<Sample*> numbered;
  for (Sample& sample : dataset) {
    if (person_number(sample.person) && sample.cell(numbering_column).empty()) numbered.push_back(&sample);
  }
  // Two datasets may have the same file names and numbers, but not the same sizes too.
  constexpr std::size_t files_measured = 100;
  Sha256 digest;
  digest.add(content);
  for (std::size_t i = 0; i < numbered.size(); ++i) {
    const fs::path path = numbered[i]->path;
    std::error_code ignored;
    const std::uintmax_t bytes = i < files_measured ? fs::file_size(path, ignored) : 0;
    digest.add(fmt::format("{}/{}/{}\n", path.filename(), *person_number(numbered[i]->person), bytes));
  }
  // It starts with letters, or a spreadsheet could take it for a number.
  const std::string numbering = "set-" + digest.finish().substr(0, 10);
  for (Sample* sample : numbered) sample->columns[numbering_column] = numbering;
}

UsageError unclear_person_numbers(const std::string& sides, const std::string& number) {
  return UsageError(
      "{} both have a person numbered {}. Give `person_numbers` shared if they are parts of one dataset, or "
      "`person_numbers` separate if each numbers its own persons",
      sides, number);
}

void JoinedNumberings::add(std::span<Sample> samples, const std::string& source) {
  std::set<std::string> numberings, numbers;
  for (Sample& sample : samples) {
    const auto number = person_number(sample.person);
    if (!number) continue;
    std::string& numbering = sample.columns[numbering_column];
    if (choice_ == PersonNumbers::shared) {
      if (numberings_.empty()) numberings_.insert(numbering);
      numbering = *numberings_.begin();
    }
    numberings.insert(numbering);
    numbers.insert(*number);
  }
  if (numbers.empty()) return;

  const bool related =
      std::ranges::any_of(numberings, [&](const auto& n) { return numberings_.contains(n); });
  const auto on_both = std::ranges::find_if(numbers, [&](const auto& n) { return numbers_.contains(n); });
  if (!choice_ && !related && on_both != numbers.end())
    throw unclear_person_numbers(join(sources_) + " and " + source, *on_both);
  sources_.push_back(source);
  numberings_.merge(numberings);
  numbers_.merge(numbers);
}

}  // namespace anfe
