#pragma once

#include <string_view>

// LibTorch is an optional part of an installation. These let a run stop before it has embedded anything.
namespace anfe {

/// Throws if this installation has no LibTorch to train the network with.
void require_libtorch(std::string_view network);

/// The same if the classifier is a network. Any other needs no LibTorch.
void require_trainer(std::string_view classifier);

}  // namespace anfe
