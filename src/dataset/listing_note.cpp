// The line in which a command says how it understood a dataset.
#include <algorithm>

#include "anfe/base/notes.hpp"
#include "anfe/base/text.hpp"
#include "anfe/dataset/persons.hpp"
#include "folders.hpp"
#include "layouts.hpp"

namespace anfe {
namespace {

std::string counts_in_words(std::span<const Sample> samples) {
  const auto count = [&](Label label) { return std::ranges::count(samples, label, &Sample::label); };
  const auto unlabelled = count(Label::unknown);
  return fmt::format("{} female, {} male{}", count(Label::female), count(Label::male),
                     unlabelled ? fmt::format(", {} unlabelled", unlabelled) : "");
}

/// Empty if there are neither splits nor folds.
std::string phrases_in_words(std::span<const Sample> samples) {
  std::map<std::string, std::size_t> splits;
  std::set<int> folds;
  for (const Sample& sample : samples) {
    if (!sample.split.empty()) ++splits[sample.split];
    if (sample.fold) folds.insert(*sample.fold);
  }
  std::set<std::string> sizes;
  for (const auto& [name, count] : splits) sizes.insert(fmt::format("{} ({})", name, count));
  std::vector<std::string> phrases;
  if (!sizes.empty()) phrases.push_back((sizes.size() == 1 ? "split " : "splits ") + some_of(sizes));
  if (!folds.empty()) phrases.push_back(count_of(folds.size(), "fold"));
  return join(phrases, "; ");
}

std::string persons_in_words(std::span<const Sample> samples, const std::string& origin) {
  std::set<std::string> persons;
  for (const Sample& sample : samples) persons.insert(person_key(sample));
  persons.erase("");
  if (persons.empty()) return "no persons";
  const std::size_t without = std::ranges::count(samples, "", &Sample::person);
  return fmt::format("{}{}{}", count_of(persons.size(), "person"), origin.empty() ? "" : " from " + origin,
                     without ? fmt::format(", and {} without one", count_of(without, "image")) : "");
}

std::string passed_over_in_words(const fs::path& folder, const std::vector<std::string>& images) {
  std::set<std::string> places;
  for (const std::string& image : images) {
    const std::string place = join(folders_between(folder, image), "/");
    places.insert(place.empty() ? "the folder itself" : place);
  }
  return fmt::format("passed over {} in {}", count_of(images.size(), "image"), some_of(places));
}

}  // namespace

std::string some_of(const std::set<std::string>& names) {
  constexpr std::size_t most_shown = 5;
  const std::size_t shown = std::min(most_shown, names.size());
  const std::string first = join({names.begin(), std::next(names.begin(), shown)});
  return shown == names.size() ? first : fmt::format("{} and {} more", first, names.size() - shown);
}

void note_listing(const fs::path& source, const Listing& listing, std::span<const Sample> chosen) {
  if (!listener().on_note) return;
  std::vector<std::string> facts = {counts_in_words(chosen), phrases_in_words(chosen),
                                    persons_in_words(chosen, listing.persons_from)};
  std::erase(facts, "");
  facts.insert(facts.end(), listing.remarks.begin(), listing.remarks.end());
  if (!listing.passed_over.empty()) facts.push_back(passed_over_in_words(source, listing.passed_over));
  if (!listing.advice.empty()) facts.push_back(listing.advice);
  note("{}: read as {}: {}", source, listing.layout, join(facts, "; "));
}

void note_samples(const fs::path& source, const std::string& layout, std::span<const Sample> samples) {
  note_listing(source, {.layout = layout}, samples);
}

}  // namespace anfe
