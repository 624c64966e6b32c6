#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "anfe/dataset/dataset.hpp"

// The option `columns`: which columns of a manifest to read.
namespace anfe {

/// From pairs such as "path=img". Throws `UsageError` for other text, and for a field that manifests lack.
ColumnChoice parse_column_choice(const std::vector<std::string>& pairs);

/// For a run that reads several datasets with one set of options: the options for each. A dataset that lacks
/// a chosen column is read by the usual names, provided that another one has it. So a misspelt name still
/// fails.
std::vector<DatasetOptions> options_for_each(const std::vector<std::vector<std::filesystem::path>>& datasets,
                                             const DatasetOptions& options);

/// The same, where each path is a dataset.
std::vector<DatasetOptions> options_for_each_path(const std::vector<std::filesystem::path>& datasets,
                                                  const DatasetOptions& options);

/// For a test or validation set beside the dataset: the split and the fold that `options` choose are not its.
DatasetOptions for_another_dataset(DatasetOptions options, const std::string& split = "");

}  // namespace anfe
