#include "anfe/experiment/training_record.hpp"

#include "anfe/base/digest.hpp"

namespace anfe {
namespace {

std::string person_digest(const std::string& name) { return short_digest("person " + name); }

}  // namespace

bool TrainingRecord::has_person(const std::string& name) const {
  return !name.empty() && std::ranges::binary_search(persons, person_digest(name));
}

std::string_view TrainingRecord::overlap(const Sample& sample, const Outcome& outcome) const {
  if (!outcome.digest.empty() && std::ranges::binary_search(images, outcome.digest)) return trained_on_image;
  return has_person(sample.person) ? trained_on_person : "";
}

TrainingRecord record_training(const EmbeddedDataset& embedded, const Rows& rows) {
  TrainingRecord record{.skipped = count_statuses(embedded.outcomes).skipped()};
  for (const std::size_t row : rows) {
    const Sample& sample = embedded.samples()[row];
    ++record.faces[sample.label];
    record.images.push_back(embedded.outcomes[row].digest);
    if (sample.person.empty()) {
      ++record.faces_without_person;
    } else {
      record.persons.push_back(person_digest(sample.person));
    }
  }
  for (auto* digests : {&record.images, &record.persons}) {
    std::ranges::sort(*digests);
    digests->erase(std::ranges::unique(*digests).begin(), digests->end());
  }
  return record;
}

}  // namespace anfe
