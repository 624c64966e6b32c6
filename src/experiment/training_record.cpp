#include "anfe/experiment/training_record.hpp"

#include <algorithm>

#include "anfe/base/digest.hpp"
#include "anfe/base/json_fields.hpp"
#include "anfe/dataset/persons.hpp"

namespace anfe {
namespace {

std::string person_digest(const std::string& name) { return short_digest("person " + name); }

template <typename Value>
void sort_and_drop_repeats(std::vector<Value>& values) {
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
}

void put_in_order(TrainingRecord& record) {
  for (auto* texts : {&record.images, &record.persons, &record.numberings}) sort_and_drop_repeats(*texts);
  sort_and_drop_repeats(record.pictures);
}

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
    if (!outcomes[i].digest.empty() && std::ranges::binary_search(record.images, outcomes[i].digest))
      is_trained[copies.first_of(recorded + i)] = true;
  }
  std::vector<bool> trained(outcomes.size());
  for (std::size_t i = 0; i < outcomes.size(); ++i) trained[i] = is_trained[copies.first_of(recorded + i)];
  return trained;
}

/// Whether each sample's person is one of the record's.
std::vector<bool> find_trained_persons(const TrainingRecord& record, std::span<const Sample> samples,
                                       const OverlapOptions& options) {
  const auto has = [&](const std::string& name) {
    return std::ranges::binary_search(record.persons, person_digest(name));
  };
  const bool related = std::ranges::any_of(samples, [&](const Sample& sample) {
    return std::ranges::binary_search(record.numberings, sample.cell(numbering_column));
  });
  // Where the sides share a numbering, the keys say all.
  std::optional<PersonNumbers> choice = options.person_numbers;
  if (!choice && (related || options.keep_trained)) choice = PersonNumbers::separate;

  std::vector<bool> trained(samples.size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const std::string& person = samples[i].person;
    if (person.empty()) continue;
    // The first release recorded each name and number as it was written.
    const auto number = person_number(person);
    if (has(person_key(samples[i]))) {
      trained[i] = true;
    } else if (!number) {
      trained[i] = has(person);
    } else if (has(*number) || has(*number + ".0") || has(person)) {
      trained[i] = are_numbers_shared(choice, "the training set and " + options.test_set, person);
    }
  }
  return trained;
}

}  // namespace

void TrainingRecord::merge(const TrainingRecord& other) {
  const auto append = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
  append(images, other.images);
  append(pictures, other.pictures);
  append(persons, other.persons);
  append(numberings, other.numberings);
  faces_without_person += other.faces_without_person;
  faces_without_hash += other.faces_without_hash;
  put_in_order(*this);
}

TrainingRecord record_training(const EmbeddedDataset& embedded, const Rows& rows) {
  TrainingRecord record{.skipped = count_statuses(embedded.outcomes).skipped()};
  for (const std::size_t row : rows) {
    const Sample& sample = embedded.samples()[row];
    const Outcome& outcome = embedded.outcomes[row];
    ++record.faces[sample.label];
    record.images.push_back(outcome.digest);
    if (outcome.picture) record.pictures.push_back(*outcome.picture);
    record.faces_without_hash += outcome.ok() && !outcome.picture;

    record.faces_without_person += sample.person.empty();
    if (!sample.person.empty()) record.persons.push_back(person_digest(person_key(sample)));
    if (const auto number = person_number(sample.person)) {
      record.persons.push_back(person_digest(*number));  // to be met in another numbering
      record.numberings.push_back(sample.cell(numbering_column));
    }
  }
  put_in_order(record);
  return record;
}

Json to_json(const TrainingRecord& record) {
  Json pictures = Json::array();
  for (const PictureHash& hash : record.pictures) pictures.push_back(to_string(hash));
  return {{"female", record.faces.female},
          {"male", record.faces.male},
          {"skipped", record.skipped},
          {"faces_without_person", record.faces_without_person},
          {"faces_without_hash", record.faces_without_hash},
          {"images", record.images},
          {"pictures", std::move(pictures)},
          {"persons", record.persons},
          {"numberings", record.numberings}};
}

TrainingRecord training_record_from_json(const Json& json) {
  TrainingRecord record{.faces = {count_at(json, "female"), count_at(json, "male")},
                        .skipped = json.at("skipped"),
                        .images = json.at("images"),
                        .persons = json.at("persons"),
                        .numberings = list_at(json, "numberings"),
                        .faces_without_person = count_at(json, "faces_without_person")};
  for (const Json& text : list_at(json, "pictures"))
    record.pictures.push_back(parse_picture_hash(text.get_ref<const std::string&>()));
  record.faces_without_hash = json.contains("pictures") ? count_at(json, "faces_without_hash")
                                                        : record.faces.female + record.faces.male;
  put_in_order(record);
  return record;
}

void check_person_numbers(const TrainingRecord& record, std::span<const Sample> samples,
                          const OverlapOptions& options) {
  find_trained_persons(record, samples, options);
}

Overlap find_overlap(const TrainingRecord& record, std::span<const Sample> samples,
                     std::span<const Outcome> outcomes, const OverlapOptions& options) {
  const std::vector<bool> trained_persons = find_trained_persons(record, samples, options);
  const std::vector<bool> trained_pictures = find_trained_pictures(record, outcomes);
  Overlap overlap;
  std::set<std::string> persons;
  bool persons_known = record.faces_without_person == 0;
  bool copies_known = record.faces_without_hash == 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    overlap.left_out.push_back(trained_pictures[i]  ? trained_on_image
                               : trained_persons[i] ? trained_on_person
                                                    : "");
    if (trained_persons[i]) persons.insert(person_key(samples[i]));
    if (!overlap.left_out.back().empty()) continue;
    if (samples[i].person.empty()) persons_known = false;
    if (outcomes[i].ok() && !outcomes[i].picture) copies_known = false;
  }
  const bool images_known = !record.images.empty();
  overlap.counts = {{"left_out", !options.keep_trained},
                    {"images", std::ranges::count(overlap.left_out, trained_on_image)},
                    {"further_images_of_persons", std::ranges::count(overlap.left_out, trained_on_person)},
                    {"persons", persons.size()},
                    {"images_known", images_known},
                    {"copies_known", images_known && copies_known},
                    {"persons_known", images_known && persons_known}};
  if (options.keep_trained) std::ranges::fill(overlap.left_out, "");
  return overlap;
}

}  // namespace anfe
