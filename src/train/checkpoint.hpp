#pragma once

#include <optional>

#include "anfe/base/file.hpp"
#include "anfe/base/progress.hpp"
#include "anfe/classify/training_report.hpp"
#include "trainer.hpp"

namespace anfe {

/// Part of every checkpoint's name. Raise it when their content changes.
inline constexpr int checkpoint_version = 2;

/// What the loop knows after an epoch.
struct History {
  std::vector<Epoch> epochs;
  std::size_t best_epoch = 0;  ///< counted from 1
  std::vector<float> best_scores;
  double seconds = 0;
};

/// One training's file, which only the user can read. With an empty path nothing is kept.
class Checkpoint {
 public:
  explicit Checkpoint(fs::path path) : path_(std::move(path)) {}

  /// Leaves both as they are if there is no file, or a damaged one.
  void restore(Resumable& trainer, History& history) const;

  /// Does nothing within a second of the last time. A failure does not stop the training.
  void save(const Resumable& trainer, const History& history);

  void remove() const;

 private:
  fs::path path_;
  std::optional<Stopwatch> since_saving_;
};

}  // namespace anfe
