#include "anfe/classify/examples.hpp"

#include <algorithm>

#include "anfe/base/interrupt.hpp"
#include "blas.hpp"

namespace anfe {

Eigen::Index Vectors::width() const {
  if (stored) return stored->width();
  Eigen::Index total = 0;
  for (const Matrix* matrix : matrices) total += matrix->cols();
  return total;
}

Matrix Vectors::gather(std::size_t first, std::size_t count) const {
  Matrix block(count, width());
  if (stored) {
    for (std::size_t i = 0; i < count; ++i) block.row(i) = stored->row(rows[first + i]);
  }
  Eigen::Index column = 0;
  for (const Matrix* matrix : matrices) {
    for (std::size_t i = 0; i < count; ++i)
      std::copy_n(matrix->row(rows[first + i]).data(), matrix->cols(), block.row(i).data() + column);
    column += matrix->cols();
  }
  return block;
}

void Vectors::for_each_block(const std::function<void(const Matrix&, std::size_t)>& visit) const {
  constexpr std::size_t block_size = 512;
  for (std::size_t first = 0; first < size(); first += block_size) {
    stop_if_interrupted();
    visit(gather(first, std::min(block_size, size() - first)), first);
  }
}

int Examples::fold_count() const { return folds.empty() ? 0 : 1 + std::ranges::max(folds); }

PerLabel<std::size_t> Examples::counts() const {
  PerLabel<std::size_t> counted;
  for (const Label label : labels) ++counted[label];
  return counted;
}

PerLabel<Eigen::RowVectorXf> Examples::class_means(bool at_unit_length) const {
  const Eigen::RowVectorXd zero = Eigen::RowVectorXd::Zero(vectors.width());
  PerLabel<Eigen::RowVectorXd> sums{zero, zero};
  const auto add = [&](const Matrix& block, std::size_t first) {
    for (Eigen::Index i = 0; i < block.rows(); ++i)
      add_multiple(sums[labels[first + i]], 1, block.row(i).data());
  };
  vectors.for_each_block([&](const Matrix& block, std::size_t first) {
    at_unit_length ? add(unit_rows(block), first) : add(block, first);
  });
  return {(sums.female / static_cast<double>(counts().female)).cast<float>(),
          (sums.male / static_cast<double>(counts().male)).cast<float>()};
}

double Examples::balanced_accuracy(const Eigen::VectorXd& scores) const {
  PerLabel<double> right, scored;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (std::isnan(scores[i])) continue;
    ++scored[labels[i]];
    right[labels[i]] += label_of_score(scores[i]) == labels[i];
  }
  return (right.female / scored.female + right.male / scored.male) / 2;
}

Rows Examples::in_fold(int fold) const {
  Rows positions = all_rows(folds.size());
  std::erase_if(positions, [&](std::size_t i) { return folds[i] != fold; });
  return positions;
}

Rows Examples::outside_fold(int fold) const {
  Rows positions = all_rows(folds.size());
  std::erase_if(positions, [&](std::size_t i) { return folds[i] == fold; });
  return positions;
}

Examples Examples::subset(const Rows& positions) const {
  Examples chosen{.vectors = {.matrices = vectors.matrices, .stored = vectors.stored}};
  for (const std::size_t i : positions) {
    chosen.vectors.rows.push_back(vectors.rows[i]);
    chosen.labels.push_back(labels[i]);
    chosen.folds.push_back(folds[i]);
  }
  return chosen;
}

Matrix unit_rows(const Matrix& vectors) {
  Matrix units = vectors;
  for (auto row : units.rowwise()) row.normalize();
  return units;
}

}  // namespace anfe
