#pragma once

#include <string>
#include <vector>

#include "anfe/dataset/dataset.hpp"

namespace anfe {

/// The images that have one value in one column.
struct Tally {
  std::string column;
  std::string value;  ///< empty for the images that have none
  PerLabel<std::size_t> labelled;
  std::size_t unlabelled = 0;
  std::size_t persons = 0;

  std::size_t images() const { return labelled.female + labelled.male + unlabelled; }
};

/// All of them, under the column "all".
Tally count_samples(const std::vector<Sample>& samples);

/// A tally for each value; empty if no sample has one. `column` may be any of a manifest's, `person`,
/// `split` and `fold` among them, or `images_per_person`.
std::vector<Tally> count_by(const std::string& column, const std::vector<Sample>& samples);

struct Stats {
  std::vector<Tally> tallies;  ///< the first is the whole dataset
  std::size_t images_without_person = 0;
  std::size_t persons_with_both_labels = 0;
  std::size_t persons_in_several_parts = 0;  ///< splits or folds
  Omissions omitted;
};

/// Without `columns`, it counts by the splits and folds, the groups and the marks that cleaning leaves.
Stats count_dataset(const Dataset& dataset, std::vector<std::string> columns = {});

std::string to_json_text(const Stats& stats);

}  // namespace anfe
