#include "folds.hpp"

#include <algorithm>
#include <set>

#include "anfe/base/console.hpp"
#include "anfe/base/random.hpp"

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
    throw Error("fold {} shares a person or a picture with every other image; draw new folds with --folds",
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
      throw Error("there are too few persons for {} folds; choose fewer with --folds", count);
  }
  Folds result{.origin = own ? "dataset" : "seed", .left_out = std::vector<std::string_view>(samples.size())};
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

Folds test_set_fold(const EmbeddedDataset& embedded, std::size_t first_test, const CompareOptions& options) {
  const TrainingRecord training = record_training(embedded, all_rows(first_test));
  const auto tested = std::span(embedded.samples()).subspan(first_test);
  const Overlap overlap = find_overlap(training, tested, std::span(embedded.outcomes).subspan(first_test),
                                       {describe(options.test), options.test_parts.person_numbers});
  Folds result{{{.training = all_rows(first_test)}}, "test set", std::vector<std::string_view>(first_test)};
  for (const std::string_view reason : overlap.left_out) {
    if (reason.empty()) result.folds[0].test.push_back(result.left_out.size());
    result.left_out.push_back(reason);
  }
  if (result.folds[0].test.empty()) throw Error("every test image, or its person, is in the training set");
  return result;
}

void append_rows(EmbeddedDataset& embedded, const EmbeddedDataset& more) {
  if (!std::ranges::is_permutation(embedded.embedders, more.embedders))
    throw Error("the training and test sets were embedded with different weights or settings");
  for (auto& [name, matrix] : embedded.matrices) {
    // A set without any accepted face has no columns.
    const Matrix& added = more.matrices.at(name);
    Matrix both = Matrix::Zero(matrix.rows() + added.rows(), std::max(matrix.cols(), added.cols()));
    both.topLeftCorner(matrix.rows(), matrix.cols()) = matrix;
    both.bottomLeftCorner(added.rows(), added.cols()) = added;
    matrix = std::move(both);
  }
  std::ranges::copy(more.samples(), std::back_inserter(embedded.dataset.samples));
  std::ranges::copy(more.outcomes, std::back_inserter(embedded.outcomes));
  embedded.dataset.omitted += more.dataset.omitted;
}

void shuffle_labels(std::vector<Sample>& samples, std::uint64_t seed) {
  std::vector<Label> labels(samples.size());
  std::ranges::transform(samples, labels.begin(), &Sample::label);
  shuffle(labels, ~seed);  // unrelated to the order that draws the folds
  for (std::size_t row = 0; row < samples.size(); ++row) samples[row].label = labels[row];
}

}  // namespace anfe
