#pragma once

#include "anfe/experiment/model.hpp"
#include "cli/command.hpp"

// The options that several commands share. Defaults live in the structs that they fill.
namespace anfe::cli {

CLI::Option* add_datasets(Command& command, std::vector<fs::path>& datasets);

/// `--split`, `--fold` and `--person-numbers`.
void add_part_options(Command& command, DatasetOptions& parts);

void add_weights_options(Command& command, WeightsOptions& weights);

/// Detectors, embedders, the acceptance rule, weights, the cache and the engine.
void add_pipeline_options(Command& command, PipelineOptions& pipeline);

/// Of those, only the cache and `--jobs`.
void add_work_options(Command& command, PipelineOptions& pipeline);

void add_model_options(Command& command, ModelOptions& model);
CLI::Option* add_sizes(Command& command, const std::string& flag, std::vector<Size>& sizes,
                       const std::string& help);

}  // namespace anfe::cli
