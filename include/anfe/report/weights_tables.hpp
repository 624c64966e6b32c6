#pragma once

#include "anfe/embed/verify.hpp"
#include "anfe/report/table.hpp"

namespace anfe {

/// The catalogue, with each file's size, terms and whereabouts.
Table catalogue_table(const WeightsStore& store);

Table verification_table(const std::vector<Verdict>& verdicts);

}  // namespace anfe
