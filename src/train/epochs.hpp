#pragma once

#include <cmath>
#include <random>

#include "anfe/classify/training_report.hpp"
#include "anfe/dataset/draw.hpp"

// What the epochs of every training share.
namespace anfe {

/// All that is random in an epoch comes from the seed and the epoch's number, which is why a run can resume.
inline std::mt19937_64 generator_for(std::uint64_t seed, std::uint64_t epoch) {
  std::seed_seq both{seed, seed >> 32, epoch};
  return std::mt19937_64(both);
}

/// Up to `count` of the rows, from position `first`.
inline Rows slice(const Rows& rows, std::size_t first, std::size_t count) {
  return {rows.begin() + first, rows.begin() + std::min(first + count, rows.size())};
}

inline std::vector<Rows> batches_of(const Rows& rows, std::size_t size) {
  std::vector<Rows> batches;
  for (std::size_t first = 0; first < rows.size(); first += size) batches.push_back(slice(rows, first, size));
  return batches;
}

/// The mean loss and the accuracy of some answers.
class LossAndAccuracy {
 public:
  void add(double log_odds, Label label) {
    const double against = label == Label::female ? -log_odds : log_odds;
    loss_ += std::max(against, 0.0) + std::log1p(std::exp(-std::abs(against)));
    right_ += label_of_score(log_odds) == label;
    ++count_;
  }

  double loss() const { return loss_ / count_; }
  double accuracy() const { return right_ / count_; }

 private:
  double loss_ = 0, right_ = 0, count_ = 0;
};

/// A point of the learning curve. Throws if the training has diverged.
inline Epoch epoch_record(std::size_t number, const LossAndAccuracy& training,
                          const LossAndAccuracy& validation) {
  if (!std::isfinite(validation.loss())) throw Error("the training diverged; lower the learning rate");
  return {number, training.loss(), training.accuracy(), validation.loss(), validation.accuracy()};
}

}  // namespace anfe
