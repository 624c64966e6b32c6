#include "given_vectors.hpp"

#include <algorithm>

#include "anfe/model/ready.hpp"
#include "anfe/pipeline/given_vectors.hpp"

namespace anfe {
namespace {

Error unsuited_to_vectors(const std::string& model, const Source& source) {
  return Error(
      "{0}: these vectors were made elsewhere, and {1} was built with ANFE's own embedders, so its answers "
      "would be wrong; give as `model` one that was built on vectors of the same network",
      source.name(), model);
}

}  // namespace

void require_own_embedders(const Model& model) {
  const auto given = std::ranges::find_if(model.embedders, is_given);
  if (given == model.embedders.end()) return;
  throw Error(
      "{0} was built on vectors made elsewhere ({1}), and ANFE cannot make those from photos. It can score "
      "only further vectors of the same network, such as a folder with {1}.npy and index.csv",
      model.name.empty() ? "the model" : model.name, given->name);
}

void check_choice_suits(const ModelChoice& choice, const Source& source) {
  if (!choice.model && is_ready_model(choice.path) && !source.given_embedders().empty())
    throw unsuited_to_vectors("the ready model", source);
}

void check_model_suits(const Model& model, const Source& source) {
  if (source.given_embedders().empty()) return require_own_embedders(model);
  const auto is_own = [](const EmbedderIdentity& embedder) {
    return !embedder.fingerprint.empty() && !is_given(embedder);
  };
  if (std::ranges::any_of(model.embedders, is_own))
    throw unsuited_to_vectors(model.name.empty() ? "the model" : model.name, source);
}

}  // namespace anfe
