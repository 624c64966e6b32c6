#include "folds.hpp"

#include <algorithm>
#include <set>

#include "anfe/base/console.hpp"
#include "anfe/base/random.hpp"
#include "anfe/dataset/folds.hpp"

namespace anfe {
namespace {

void draw_folds(EmbeddedDataset& embedded, int count, std::uint64_t seed) {
  std::vector<Sample>& samples = embedded.dataset.samples;
  DisjointSets together(samples.size());
  together.join_by([&](std::size_t row) -> std::string_view { return samples[row].person; });
  together.join_by([&](std::size_t row) -> std::string_view { return embedded.outcomes[row].digest; });
  const std::vector<int> folds =
      assign_folds(samples, all_rows(samples.size()), together.sets(), count, seed);
  for (std::size_t row = 0; row < samples.size(); ++row) samples[row].fold = folds[row];
}

std::set<int> fold_numbers(const std::vector<Sample>& samples) {
  std::set<int> numbers;
  for (const Sample& sample : samples) {
    if (!sample.fold) return {};
    numbers.insert(*sample.fold);
  }
  return numbers;
}

void note_shared_persons(const std::vector<Sample>& samples) {
  std::map<std::string, std::set<int>> folds_of;
  for (const Sample& sample : samples) {
    if (!sample.person.empty()) folds_of[sample.person].insert(*sample.fold);
  }
  std::erase_if(folds_of, [](const auto& person) { return person.second.size() == 1; });
  if (!folds_of.empty())
    note("the dataset's own folds share {}; --folds K draws ones that share none",
         count_of(folds_of.size(), "person"));
}

}  // namespace

Folds cross_validation_folds(EmbeddedDataset& embedded, const CompareOptions& options) {
  const std::vector<Sample>& samples = embedded.samples();
  const bool own = !options.folds && fold_numbers(samples).size() > 1;
  if (own) {
    note_shared_persons(samples);
  } else {
    const int count = options.folds.value_or(default_folds);
    draw_folds(embedded, count, options.seed);
    if (std::ssize(fold_numbers(samples)) < count)
      throw Error("there are too few persons for {} folds; choose fewer with --folds", count);
  }
  Folds result{.origin = own ? "dataset" : "seed", .left_out = std::vector<std::string_view>(samples.size())};
  for (const int number : fold_numbers(samples)) {
    Fold& fold = result.folds.emplace_back();
    for (std::size_t row = 0; row < samples.size(); ++row)
      (samples[row].fold == number ? fold.test : fold.training).push_back(row);
  }
  return result;
}

Folds test_set_fold(const EmbeddedDataset& embedded, std::size_t first_test) {
  const std::vector<Sample>& samples = embedded.samples();
  const TrainingRecord training = record_training(embedded, all_rows(first_test));
  Folds result{
      {{.training = all_rows(first_test)}}, "test set", std::vector<std::string_view>(samples.size())};
  for (std::size_t row = first_test; row < samples.size(); ++row) {
    result.left_out[row] = training.overlap(samples[row], embedded.outcomes[row]);
    if (result.left_out[row].empty()) result.folds[0].test.push_back(row);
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
