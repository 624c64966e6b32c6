#include "anfe/model/training_record.hpp"

#include <algorithm>

#include "anfe/base/digest.hpp"
#include "anfe/dataset/persons.hpp"
#include "anfe/embed/anfenet.hpp"
#include "anfe/pipeline/given_vectors.hpp"

namespace anfe {
namespace {

std::string person_digest(const std::string& name) { return short_digest("person " + name); }

template <typename Value>
void sort_and_drop_repeats(std::vector<Value>& values) {
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
}

}  // namespace

void TrainingRecord::put_in_order() {
  for (auto* texts : {&images, &persons, &numberings}) sort_and_drop_repeats(*texts);
  sort_and_drop_repeats(pictures);
}

bool TrainingRecord::has_image(const Outcome& outcome) const {
  return !outcome.digest.empty() && std::ranges::binary_search(images, outcome.digest);
}

bool TrainingRecord::has_person(const std::string& name) const {
  return std::ranges::binary_search(persons, person_digest(name));
}

void TrainingRecord::merge(const TrainingRecord& other) {
  const auto append = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
  append(images, other.images);
  append(pictures, other.pictures);
  append(persons, other.persons);
  append(numberings, other.numberings);
  faces_without_person += other.faces_without_person;
  faces_without_hash += other.faces_without_hash;
  put_in_order();
}

TrainingRecord record_training(const EmbeddedDataset& embedded, const Rows& rows) {
  TrainingRecord record{.skipped = count_statuses(embedded.outcomes)};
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
  // A test may bring the vectors of any one of these embedders.
  for (const EmbedderIdentity& embedder : embedded.embedders) {
    if (!is_given(embedder) || embedded.embedders.size() == 1) continue;
    for (const std::size_t row : rows)
      record.images.push_back(digest_of_vector(embedded.matrices.at(embedder.name), row));
  }
  record.put_in_order();
  return record;
}

TrainingRecord record_of_networks(const std::vector<EmbedderIdentity>& embedders,
                                  const WeightsOptions& weights) {
  const WeightsStore store(weights);
  TrainingRecord record;
  for (const EmbedderIdentity& embedder : embedders) {
    // A network records only its files' digests.
    TrainingRecord seen{.images = training_images_of(embedder, store)};
    seen.faces_without_person = seen.faces_without_hash = seen.images.size();
    record.merge(seen);
  }
  return record;
}

}  // namespace anfe
