#pragma once

#include "anfe/anfe.hpp"
#include "cli/command.hpp"

// The options that several commands share. Defaults live in the structs that they fill.
namespace anfe::cli {

CLI::Option* add_datasets(Command& command, std::vector<fs::path>& datasets);

/// `--split`, `--fold` and `--person-numbers`.
void add_dataset_options(Command& command, DatasetOptions& dataset_options);

void add_weights_options(Command& command, WeightsOptions& weights);

/// Detectors, embedders, the face selection, weights, the cache and the engine.
void add_pipeline_options(Command& command, PipelineOptions& pipeline);

/// Of those, only the cache and `--jobs`.
void add_work_options(Command& command, PipelineOptions& pipeline);

void add_model_options(Command& command, ModelChoice& model);

/// `use` gets the sizes. `defaults` are only shown.
CLI::Option* add_sizes(Command& command, const std::string& flag, const std::vector<SetSize>& defaults,
                       const std::string& help, const std::function<void(std::vector<SetSize>)>& use);
CLI::Option* add_sizes(Command& command, const std::string& flag, std::vector<SetSize>& sizes,
                       const std::string& help);

}  // namespace anfe::cli
