#pragma once

#include "anfe/classify/classifier.hpp"

namespace anfe {

/// The paper's rule: a face gets the class whose average is nearer, with both at length 1.
class NearestMean : public Classifier {
 public:
  /// `averages` are means of the raw vectors.
  explicit NearestMean(PerLabel<Eigen::RowVectorXf> averages);

  Eigen::Index width() const override { return averages_.female.size(); }

  const PerLabel<Eigen::RowVectorXf>& averages() const { return averages_; }

  Eigen::VectorXd score(const Matrix& vectors) const override;

  /// The paper's Euclidean-L2 distance from each row to each average.
  PerLabel<Eigen::VectorXd> distances(const Matrix& vectors) const;

  static Eigen::VectorXd score_of(const PerLabel<Eigen::VectorXd>& to) { return to.male - to.female; }

  Json to_json() const override;

 private:
  PerLabel<Eigen::RowVectorXf> averages_;
};

}  // namespace anfe
