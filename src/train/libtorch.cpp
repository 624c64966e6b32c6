#include "anfe/train/libtorch.hpp"

#include "anfe/base/locations.hpp"
#include "anfe/train/networks.hpp"

namespace anfe {

void require_libtorch(std::string_view network) {
  if (fs::exists(library_folder() / "libanfe_torch.so")) return;
  throw Error(
      "training {} needs LibTorch, which this installation of ANFE lacks. Install the conda package "
      "anfe-torch, or build with ANFE_WITH_TORCH=ON",
      network);
}

void require_trainer(std::string_view classifier) {
  if (is_network(classifier)) require_libtorch(classifier);
}

}  // namespace anfe
