#include "anfe/embed/embedder.hpp"

#include "anfe/weights/hub_name.hpp"
#include "hand_crafted.hpp"
#include "neural_embedder.hpp"

namespace anfe {

void check_embedder_names(const std::vector<std::string>& names, const WeightsStore& store) {
  std::vector<Named<bool>> known;
  for (const CatalogueEntry& entry : store.catalogue()) {
    if (entry.kind == NetworkKind::embedder || entry.kind == NetworkKind::baseline)
      known.push_back({entry.name});
  }
  for (const std::string_view name : descriptor_names()) known.push_back({name});
  known.push_back({"hf:OWNER/NAME"});
  for (const std::string& name : names) {
    if (is_hub_name(name)) {
      parse_hub_name(name);
    } else if (!is_descriptor(name)) {
      check_name(known, name, "embedder");
    }
  }
}

std::unique_ptr<Embedder> make_embedder(const std::string& name, const WeightsStore& store,
                                        const EmbedderOptions& options) {
  check_embedder_names({name}, store);
  if (!store.has(name)) return make_descriptor(name, options);
  return make_neural_embedder(store.entry(name), store, options);
}

}  // namespace anfe
