#pragma once

#include "anfe/results/rows.hpp"

namespace anfe {

/// One method, trained and tested on one fold.
struct Trial {
  Method method;
  std::vector<float> log_odds;  ///< for each of the fold's accepted test faces
  double held_out_accuracy = 0;
  Training training;
  double scoring_seconds = 0;  ///< for all those faces, on one thread
  bool substitute = false;
  std::vector<std::string> embedders;
};

// For the cache.
std::string pack_trials(const std::vector<Trial>& trials);
std::vector<Trial> unpack_trials(const std::string& packed);

}  // namespace anfe
