#pragma once

#include "anfe/report/table.hpp"
#include "anfe/weights/verify.hpp"

namespace anfe {

/// The catalogue, with each file's size, terms and whereabouts.
Table catalogue_table(const WeightsStore& store);

Table verification_table(const std::vector<Verdict>& verdicts);

}  // namespace anfe
