#pragma once

#include "anfe/report/table.hpp"
#include "anfe/results/results.hpp"

namespace anfe {

/// One method's rows of a cross-dataset comparison, by training dataset and then by test dataset.
struct DatasetMatrix {
  std::string name;  ///< "dlib whitened"
  std::vector<std::vector<const SummaryRow*>> cells;
};

std::vector<DatasetMatrix> matrices_of(const Results& results);

std::vector<Table> cross_dataset_tables(const Results& results);

/// For the main method and the baselines. It has no rows unless the run degraded its images.
Table robustness_table(const Results& results);

}  // namespace anfe
