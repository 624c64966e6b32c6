#pragma once

#include "anfe/classify/classifier.hpp"

// The classifiers that LibTorch trains. It is loaded only for that: a trained one runs without it.
// Each keeps the first of the examples' folds aside, for early stopping and calibration, and reports its
// learning curve.
namespace anfe {

/// The fusion paper's head, on any vectors.
ClassifierKind dense_kind();

/// The synthetic-data paper's small network and its two fine-tuned ones, on the embedder `rgb`.
const std::vector<ClassifierKind>& picture_kinds();

inline const std::string picture_embedder = "rgb";

/// Whether the classifier is one of these, and so takes the parameter `epochs`.
bool is_network(std::string_view classifier);

}  // namespace anfe
