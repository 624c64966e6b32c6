#pragma once

#include <vector>

#include "anfe/base/file.hpp"
#include "anfe/base/parallel.hpp"
#include "anfe/inference/network.hpp"

namespace anfe {

struct GenerateOptions {
  fs::path network;  ///< ONNX: [1, 512] latent values in; a square NCHW picture, RGB in [-1, 1], out
  std::size_t count = 100;
  std::uint64_t seed = 0;  ///< the first face's; each further face has the next one
  Device device = Device::cpu;
  int jobs = available_cores();
};

/// Writes a JPEG for each seed, from a standard normal latent, and gives the files. They are named by the
/// network's digest and the seed. One that is there already is kept, so an interrupted run resumes.
std::vector<fs::path> generate_faces(const fs::path& folder, const GenerateOptions& options);

}  // namespace anfe
