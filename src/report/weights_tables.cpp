#include "anfe/report/weights_tables.hpp"

namespace anfe {

Table catalogue_table(const WeightsStore& store) {
  Table table{"", {"name", "kind", "size", "terms", "file"}, 5};
  for (const CatalogueEntry& entry : store.catalogue()) {
    const auto path = store.locate(entry);
    const bool is_shipped = path && store.origin(entry, *path) == Origin::shipped;
    table.rows.push_back({entry.name, entry.kind, entry.bytes ? size_in_words(entry.bytes) : "", entry.terms,
                          is_shipped          ? "shipped"
                          : path              ? path->native()
                          : entry.url.empty() ? "supply " + entry.file
                                              : "not downloaded"});
  }
  return table;
}

Table verification_table(const std::vector<Verdict>& verdicts) {
  Table table{"", {"name", "state", "file"}, 3};
  for (const Verdict& verdict : verdicts) {
    table.rows.push_back({verdict.name, verdict.state, verdict.file});
    if (!verdict.damage.empty()) table.notes.push_back(verdict.damage);
  }
  return table;
}

}  // namespace anfe
