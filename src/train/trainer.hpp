#pragma once

#include <functional>
#include <memory>
#include <span>

#include "anfe/inference/layers.hpp"

// All that passes between the train layer and the module that holds LibTorch.
namespace anfe {

struct TrainerSetup {
  Layers layers;           ///< ending in one output: the log-odds for female
  std::size_t frozen = 0;  ///< so many of the first layers keep their weights

  std::size_t shard = 16;  ///< the examples that one thread takes at a time, on a CPU
  int jobs = 1;
};

/// The inputs of `count` examples from position `first` of a batch. Called on any thread.
using Inputs = std::function<Tensor(std::size_t first, std::size_t count)>;

/// A training's weights and its optimiser's state, as a checkpoint keeps them.
class Resumable {
 public:
  virtual ~Resumable() = default;
  virtual std::string save() const = 0;
  virtual void restore(const std::string& saved) = 0;
};

/// A network with Adam's state, on a GPU if LibTorch has one.
class Trainer : public Resumable {
 public:
  /// One step down the binary cross-entropy; a target is 1 for female and 0 for male. `seed` decides the
  /// dropout. Gives the log-odds from before the step.
  virtual std::vector<float> step(const Inputs& inputs, std::span<const float> targets, double learning_rate,
                                  std::uint64_t seed) = 0;

  /// Log-odds, without dropout.
  virtual std::vector<float> score(const Inputs& inputs, std::size_t count) const = 0;

  /// Keeps a copy of the present weights, which `best` gives back.
  virtual void mark_best() = 0;
  virtual Layers best() const = 0;

  virtual std::string device() const = 0;
};

extern "C" void anfe_make_trainer(const TrainerSetup& setup, std::unique_ptr<Trainer>& trainer);

}  // namespace anfe
