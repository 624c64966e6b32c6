#include "anfe/embed/embedder.hpp"

#include "hand_crafted.hpp"
#include "neural_embedder.hpp"

namespace anfe {

Json to_json(const EmbedderIdentity& identity) {
  return {{"fingerprint", identity.fingerprint},
          {"weights_sha256", identity.weights},
          {"substitute", identity.substitute}};
}

EmbedderIdentity identity_from_json(const std::string& name, const Json& json) {
  return {name, json.value("fingerprint", ""), json.value("weights_sha256", ""),
          json.value("substitute", false)};
}

void check_embedder_names(const std::vector<std::string>& names, const WeightsStore& store) {
  std::vector<Named<bool>> known;
  for (const CatalogueEntry& entry : store.catalogue()) {
    if (entry.kind == "embedder" || entry.kind == "baseline") known.push_back({entry.name});
  }
  for (const std::string_view name : descriptor_names()) known.push_back({name});
  for (const std::string& name : names) {
    if (!find_named(known, name) && !is_descriptor(name)) named(known, name, "embedder");
  }
}

std::unique_ptr<Embedder> make_embedder(const std::string& name, const WeightsStore& store,
                                        const EmbedderOptions& options) {
  check_embedder_names({name}, store);
  if (!find_named(store.catalogue(), name)) return make_descriptor(name, options);
  return make_neural_embedder(store.entry(name), store, options);
}

}  // namespace anfe
