#include "anfe/model/overlap.hpp"

#include <algorithm>

#include "anfe/dataset/persons.hpp"

namespace anfe {
namespace {

/// Whether each image is one of the record's, or a copy of one.
std::vector<bool> find_trained_pictures(const TrainingRecord& record, std::span<const Outcome> outcomes) {
  const std::size_t recorded = record.pictures.size();
  std::vector<std::optional<PictureHash>> hashes(record.pictures.begin(), record.pictures.end());
  for (const Outcome& outcome : outcomes) hashes.push_back(outcome.picture);
  DisjointSets copies = find_copies(hashes);

  // By the first of a set of copies. The record may know a file by its digest alone.
  std::vector<bool> is_trained(hashes.size());
  std::fill_n(is_trained.begin(), recorded, true);
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (record.has_image(outcomes[i])) is_trained[copies.first_of(recorded + i)] = true;
  }
  std::vector<bool> trained(outcomes.size());
  for (std::size_t i = 0; i < outcomes.size(); ++i) trained[i] = is_trained[copies.first_of(recorded + i)];
  return trained;
}

/// What a number means that both sides have; nothing if the user must say.
std::optional<PersonNumbers> meaning_of_numbers(const TrainingRecord& record, std::span<const Sample> samples,
                                                const OverlapOptions& options) {
  if (options.person_numbers) return options.person_numbers;
  // Where the sides share a numbering, the persons' keys say all.
  const bool share_a_numbering = std::ranges::any_of(samples, [&](const Sample& sample) {
    return std::ranges::binary_search(record.numberings, sample.cell(numbering_column));
  });
  return share_a_numbering || options.keep_trained ? std::optional(PersonNumbers::separate) : std::nullopt;
}

/// The first release recorded each number as it was written.
bool has_number_of(const TrainingRecord& record, const std::string& person) {
  const std::optional<std::string> number = person_number(person);
  return number &&
         (record.has_person(*number) || record.has_person(*number + ".0") || record.has_person(person));
}

std::string sides_of(const OverlapOptions& options) { return "the training set and " + options.test_set; }

void check_person_numbers(const TrainingRecord& record, std::span<const Sample> samples,
                          const OverlapOptions& options) {
  if (meaning_of_numbers(record, samples, options)) return;
  for (const Sample& sample : samples) {
    if (has_number_of(record, sample.person) && !record.has_person(person_key(sample)))
      throw unclear_person_numbers(sides_of(options), sample.person);
  }
}

}  // namespace

std::vector<bool> find_trained_persons(const TrainingRecord& record, std::span<const Sample> samples,
                                       const OverlapOptions& options) {
  check_person_numbers(record, samples, options);
  const bool share_numbers = meaning_of_numbers(record, samples, options) == PersonNumbers::shared;
  std::set<std::string> keys;  // a person may be spelt in several ways, of which the record knows one
  for (const Sample& sample : samples) {
    const std::string& person = sample.person;
    if (person.empty()) continue;
    const bool as_written =
        person_number(person) ? share_numbers && has_number_of(record, person) : record.has_person(person);
    if (as_written || record.has_person(person_key(sample))) keys.insert(person_key(sample));
  }
  std::vector<bool> trained(samples.size());
  for (std::size_t i = 0; i < samples.size(); ++i) trained[i] = keys.contains(person_key(samples[i]));
  return trained;
}

Overlap find_overlap(const TrainingRecord& record, std::span<const Sample> samples,
                     std::span<const Outcome> outcomes, const OverlapOptions& options) {
  const std::vector<bool> trained_persons = find_trained_persons(record, samples, options);
  const std::vector<bool> trained_pictures = find_trained_pictures(record, outcomes);
  const bool images_known = !record.images.empty();
  OverlapCounts counts{.left_out = !options.keep_trained,
                       .images_known = images_known,
                       .copies_known = images_known && record.faces_without_hash == 0,
                       .persons_known = images_known && record.faces_without_person == 0};
  std::vector<LeftOut> left_out(samples.size(), LeftOut::no);
  std::set<std::string> persons;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (trained_persons[i]) persons.insert(person_key(samples[i]));
    if (trained_pictures[i]) {
      left_out[i] = LeftOut::trained_on_image;
      ++counts.images;
    } else if (trained_persons[i]) {
      left_out[i] = LeftOut::trained_on_person;
      ++counts.further_images_of_persons;
    } else {
      if (samples[i].person.empty()) counts.persons_known = false;
      if (outcomes[i].ok() && !outcomes[i].picture) counts.copies_known = false;
    }
  }
  counts.persons = persons.size();
  if (options.keep_trained) std::ranges::fill(left_out, LeftOut::no);
  return {std::move(left_out), counts};
}

}  // namespace anfe
