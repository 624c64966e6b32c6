#include "anfe/report/weights_tables.hpp"

namespace anfe {

namespace {

std::string whereabouts(const CatalogueEntry& entry, const WeightsStore& store) {
  const std::optional<fs::path> path = store.locate(entry);
  if (!path) return entry.url.empty() ? "supply " + entry.file : "not downloaded";
  return store.origin(entry, *path) == Origin::shipped ? "shipped" : path->native();
}

}  // namespace

Table catalogue_table(const WeightsStore& store) {
  Table table{"", {"name", "kind", "size", "terms", "file"}, 5};
  for (const CatalogueEntry& entry : store.catalogue()) {
    table.rows.push_back({entry.name, name_in(network_kind_names, entry.kind),
                          entry.bytes ? size_in_words(entry.bytes) : "", entry.terms,
                          whereabouts(entry, store)});
  }
  return table;
}

Table verification_table(const std::vector<Verdict>& verdicts) {
  Table table{"", {"name", "state", "file"}, 3};
  for (const Verdict& verdict : verdicts) {
    table.rows.push_back({verdict.name, name_in(weights_state_names, verdict.state), verdict.file});
    if (!verdict.damage.empty()) table.notes.push_back(verdict.damage);
  }
  return table;
}

}  // namespace anfe
