#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "anfe/dataset/dataset.hpp"

// What "the same person" means in every command. A name means one person everywhere. A number, such as "7"
// or "subject_07", does so only within one numbering: that of a dataset and of the manifests made from it.
namespace anfe {

/// The column that names a numbered person's numbering.
inline const std::string numbering_column = "numbering";

/// The number in one spelling, "7" for "007" and "7.0"; nothing for a name.
std::optional<std::string> person_number(std::string_view person);

/// Equal for the samples of one person, and empty if the person is unknown. "Ann_Lee" is "ann lee".
std::string person_key(const Sample& sample);

/// Gives the numbered persons that have no numbering that of `dataset`, which must be whole. It follows from
/// the content, so all parts get the same one, wherever the dataset lies. `content` stands for files that it
/// lacks.
void assign_numbering(std::span<Sample> dataset, std::string_view content = "");

/// For two sides that both have a person `number`, where nothing says whether that is one person.
UsageError unclear_person_numbers(const std::string& sides, const std::string& number);

/// Settles what the persons' numbers mean when several datasets are read as one.
class JoinedNumberings {
 public:
  explicit JoinedNumberings(std::optional<PersonNumbers> choice) : choice_(choice) {}

  /// Takes the samples of the next dataset, and moves them to the first one's numbering if numbers are
  /// shared. Throws if an earlier dataset has one of its numbers, and the meaning is unclear.
  void add(std::span<Sample> samples, const std::string& source);

 private:
  std::optional<PersonNumbers> choice_;
  std::vector<std::string> sources_;
  std::set<std::string> numberings_;
  std::set<std::string> numbers_;
};

}  // namespace anfe
