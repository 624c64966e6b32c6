#include "folds.hpp"

#include <algorithm>
#include <set>

#include "anfe/base/notes.hpp"

namespace anfe {
namespace {

std::set<int> fold_numbers(const std::vector<Sample>& samples) {
  std::set<int> numbers;
  for (const Sample& sample : samples) {
    if (!sample.fold) return {};
    numbers.insert(*sample.fold);
  }
  return numbers;
}

/// Fold `number` tests its own rows, and trains on the units that have none of them.
Fold fold_of(int number, const std::vector<Sample>& samples, const std::vector<Rows>& units) {
  Fold fold;
  for (const Rows& unit : units) {
    const std::size_t tested_before = fold.test.size();
    std::ranges::copy_if(unit, std::back_inserter(fold.test),
                         [&](std::size_t row) { return samples[row].fold == number; });
    if (fold.test.size() == tested_before)
      fold.training.insert(fold.training.end(), unit.begin(), unit.end());
  }
  if (fold.training.empty()) {
    throw Error("fold {} shares a person or a picture with every other image; draw new folds with `folds`",
                number);
  }
  std::ranges::sort(fold.training);
  std::ranges::sort(fold.test);
  return fold;
}

}  // namespace

Folds cross_validation_folds(EmbeddedDataset& embedded, const CompareOptions& options) {
  std::vector<Sample>& samples = embedded.dataset.samples;
  const Rows rows = all_rows(samples.size());
  const std::vector<Rows> units = embedded.units(rows);
  const bool own = !options.folds && fold_numbers(samples).size() > 1;
  if (!own) {
    const int count = options.folds.value_or(default_folds);
    const auto has_fold = [](const Sample& sample) { return sample.fold.has_value(); };
    if (!options.folds && std::ranges::any_of(samples, has_fold))
      note("drawing {} new folds: the dataset's own serve only if there are several, and every image has one",
           count);
    const std::vector<int> drawn = assign_folds(samples, rows, units, count, options.seed);
    for (const std::size_t row : rows) samples[row].fold = drawn[row];
    if (std::ssize(fold_numbers(samples)) < count)
      throw Error("there are too few persons for {} folds; choose fewer with `folds`", count);
  }
  Folds result{.source = own ? FoldSource::dataset : FoldSource::seed,
               .left_out = std::vector(samples.size(), LeftOut::no)};
  std::size_t most_withheld = 0;
  for (const int number : fold_numbers(samples)) {
    const Fold& fold = result.folds.emplace_back(fold_of(number, samples, units));
    most_withheld = std::max(most_withheld, samples.size() - fold.training.size() - fold.test.size());
  }
  if (most_withheld > 0) {
    note("the dataset's own folds share persons or pictures, so a fold trains without up to {}",
         count_of(most_withheld, "image"));
  }
  return result;
}

Folds test_set_fold(const EmbeddedDataset& training, const EmbeddedDataset& test,
                    const OverlapOptions& options) {
  const std::size_t first_tested = training.samples().size();
  Fold fold{.training = all_rows(first_tested)};
  const Overlap overlap =
      find_overlap(record_training(training, fold.training), test.samples(), test.outcomes, options);
  for (std::size_t i = 0; i < overlap.left_out.size(); ++i) {
    if (overlap.left_out[i] == LeftOut::no) fold.test.push_back(first_tested + i);
  }
  if (fold.test.empty())
    throw Error("{}: every test image, or its person, is in the training set", options.test_set);
  return {{fold}, FoldSource::test_set, first_tested, overlap.left_out};
}

}  // namespace anfe
