#pragma once

#include <torch/optim/optimizer.h>
#include <torch/serialize/archive.h>

#include <sstream>

namespace anfe {

/// The optimiser's state and the tensors, as bytes.
inline std::string save_state(const torch::optim::Optimizer& optimiser,
                              const std::vector<torch::Tensor>& tensors) {
  torch::serialize::OutputArchive archive;
  optimiser.save(archive);
  for (std::size_t i = 0; i < tensors.size(); ++i) archive.write("tensor" + std::to_string(i), tensors[i]);
  std::ostringstream stream;
  archive.save_to(stream);
  return std::move(stream).str();
}

/// The tensors get their values in place.
inline void restore_state(const std::string& saved, torch::Device device, torch::optim::Optimizer& optimiser,
                          std::vector<torch::Tensor> tensors) {
  torch::serialize::InputArchive archive;
  archive.load_from(saved.data(), saved.size(), device);
  optimiser.load(archive);
  for (std::size_t i = 0; i < tensors.size(); ++i) archive.read("tensor" + std::to_string(i), tensors[i]);
}

}  // namespace anfe
