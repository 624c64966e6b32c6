#pragma once

#include "anfe/model/model_choice.hpp"
#include "anfe/pipeline/source.hpp"

// A model of vectors that were made elsewhere, and ANFE's own embedders, must never meet.
namespace anfe {

/// Throws if the model was built on vectors that were made elsewhere.
void require_own_embedders(const Model& model);

/// The ready model can be refused before its networks are fetched.
void check_choice_suits(const ModelChoice& choice, const Source& source);

/// Throws unless both or neither rest on vectors that were made elsewhere.
void check_model_suits(const Model& model, const Source& source);

}  // namespace anfe
