#pragma once

#include "anfe/weights/store.hpp"

namespace anfe {

struct Verdict {
  std::string name;
  std::string state;  ///< in words: ok, absent, substitute, damaged and so on
  fs::path file;
  std::string damage;  ///< empty unless it is damaged
};

/// Checks the digest of every file that is present. A substitute is damaged only if it does not load and run.
std::vector<Verdict> verify_weights(const WeightsStore& store);

}  // namespace anfe
