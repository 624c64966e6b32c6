#include "anfe/dataset/stats.hpp"

#include <algorithm>
#include <set>

#include "anfe/base/error.hpp"
#include "anfe/base/text.hpp"
#include "anfe/dataset/manifest.hpp"
#include "anfe/dataset/persons.hpp"

namespace anfe {
namespace {

using Members = std::vector<const Sample*>;
using Persons = std::map<std::string, Members>;

std::string value_in(const std::string& column, const Sample& sample, const Persons& persons) {
  // The column that gave the persons goes by any of its names; a second one is a column like others.
  if (std::ranges::count(person_column, column) > 0 && !sample.columns.contains(column))
    return sample.person.empty() ? "" : persons.at(person_key(sample)).front()->person;
  if (column == "split") return sample.split;
  if (column == "fold") return sample.fold ? std::to_string(*sample.fold) : "";
  if (column != "images_per_person") return sample.cell(column);
  if (sample.person.empty()) return "";
  const std::size_t count = persons.at(person_key(sample)).size();
  return count < 3 ? std::to_string(count) : count < 10 ? "3-9" : "10+";
}

Tally tally_of(const std::string& column, const std::string& value, const Members& members) {
  Tally tally{column, value};
  std::set<std::string> persons;
  for (const Sample* sample : members) {
    ++(sample->label == Label::unknown ? tally.unlabelled : tally.labelled[sample->label]);
    if (!sample->person.empty()) persons.insert(person_key(*sample));
  }
  tally.persons = persons.size();
  return tally;
}

Persons persons_of(const std::vector<Sample>& samples) {
  Persons persons;
  for (const Sample& sample : samples) {
    if (!sample.person.empty()) persons[person_key(sample)].push_back(&sample);
  }
  return persons;
}

}  // namespace

Tally count_samples(const std::vector<Sample>& samples) {
  Members all;
  for (const Sample& sample : samples) all.push_back(&sample);
  return tally_of("all", "", all);
}

std::vector<Tally> count_by(const std::string& column, const std::vector<Sample>& samples) {
  const Persons persons = persons_of(samples);
  std::map<std::string, Members> by_value;
  for (const Sample& sample : samples) by_value[value_in(column, sample, persons)].push_back(&sample);
  if (by_value.size() == 1 && by_value.contains("")) return {};
  std::vector<Tally> tallies;
  tallies.reserve(by_value.size());
  for (const auto& [value, members] : by_value) tallies.push_back(tally_of(column, value, members));
  std::ranges::sort(tallies, in_number_order, &Tally::value);
  return tallies;
}

Stats count_dataset(const Dataset& dataset, std::vector<std::string> columns) {
  Stats stats{.tallies = {count_samples(dataset.samples)},
              .images_without_person = dataset.samples.size(),
              .omitted = dataset.omitted};
  for (const auto& [name, members] : persons_of(dataset.samples)) {
    stats.images_without_person -= members.size();
    const Tally tally = tally_of("person", name, members);
    const Sample& first = *members.front();
    stats.persons_with_both_labels += tally.labelled.female > 0 && tally.labelled.male > 0;
    stats.persons_in_several_parts += std::ranges::any_of(members, [&](const Sample* other) {
      return other->split != first.split || other->fold != first.fold;
    });
  }

  const bool asked_for = !columns.empty();
  if (!asked_for) {
    columns = group_columns(dataset.samples);
    columns.insert(columns.begin(), {"split", "fold", "images_per_person"});
    columns.insert(columns.end(), {"flag", "review", "reason"});
  }
  for (const std::string& column : columns) {
    const std::vector<Tally> tallies = count_by(lower_case(column), dataset.samples);
    if (asked_for && tallies.empty()) throw UsageError("no image has a value in a column '{}'", column);
    stats.tallies.insert(stats.tallies.end(), tallies.begin(), tallies.end());
  }
  return stats;
}

}  // namespace anfe
