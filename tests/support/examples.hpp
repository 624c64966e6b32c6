#pragma once

#include "anfe/base/random.hpp"
#include "anfe/classify/classifier.hpp"

// Made-up vectors for testing classifiers.
namespace anfe::test {

/// Uniform in [-1, 1].
inline Matrix random_matrix(Eigen::Index rows, Eigen::Index columns, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Matrix matrix(rows, columns);
  for (float& value : matrix.reshaped()) value = uniform(random, -1, 1);
  return matrix;
}

/// Female where the first two values have the same sign, which no line separates.
inline Examples crosswise_examples(const Matrix& vectors) {
  Examples examples{{{&vectors}, all_rows(vectors.rows())}};
  for (Eigen::Index i = 0; i < vectors.rows(); ++i) {
    examples.labels.push_back(label_of_score(vectors(i, 0) * vectors(i, 1)));
    examples.folds.push_back(i % 5);
  }
  return examples;
}

inline double accuracy_of(const Eigen::VectorXd& scores, const Examples& examples) {
  double right = 0;
  for (Eigen::Index i = 0; i < scores.size(); ++i) right += label_of_score(scores[i]) == examples.labels[i];
  return right / scores.size();
}

}  // namespace anfe::test
