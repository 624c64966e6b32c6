#pragma once

#include "anfe/model/weights.hpp"
#include "anfe/report/table.hpp"

namespace anfe {

/// The catalogue, with each file's size, terms and whereabouts.
Table catalogue_table(const WeightsStore& store);

struct Verification {
  Table table;
  std::vector<std::string> damaged;
};

/// Checks the digest of every file that is present. A substitute is damaged only if it does not load and run.
Verification verify_weights(const WeightsStore& store);

}  // namespace anfe
