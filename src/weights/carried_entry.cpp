// A model file may come from a stranger, so the entries that it carries get less trust than a catalogue's.
#include <algorithm>

#include "catalogue_entry.hpp"
#include "hub_file.hpp"

namespace anfe {
namespace {

bool is_plain_file_name(const std::string& name) {
  return !name.empty() && name != "." && name != ".." && name.find('/') == std::string::npos &&
         name.find('\0') == std::string::npos;
}

void check_reach(const Json& definition) {
  constexpr const char* rule =
      "a model may name only a file on the hub, or a plain file name in the `models` folder";
  for (const char* key : {"url", "published_as"}) {
    if (definition.contains(key)) throw Error("it has the key '{}'; {}", key, rule);
  }
  if (!is_plain_file_name(definition.at("file")))
    throw Error("its 'file' is {:.200}; {}", to_text(definition["file"]), rule);
  if (definition.contains("hub") && !parse_hub_file(definition["hub"]))
    throw Error("its 'hub' is {:.200}; {}", to_text(definition["hub"]), rule);
}

bool takes_faces(const CatalogueEntry& entry) {
  return entry.kind == NetworkKind::embedder || entry.kind == NetworkKind::baseline;
}

/// A variant of a known network finds its weights where that does, even if those are shipped or on another
/// host.
void share_known_weights(CatalogueEntry& entry, const Catalogue& known) {
  const auto same = std::ranges::find_if(known, [&](const CatalogueEntry& other) {
    return other.sha256 == entry.sha256 && (other.shipped || !other.url.empty());
  });
  if (same == known.end()) return;
  entry.published_as = same->published_as;
  entry.url = same->url;
  entry.hub = same->hub;
  entry.downloaded_as = same->downloaded_as;
  entry.tensors = same->tensors;
  entry.bytes = same->bytes;
  entry.shipped = same->shipped;
  if (same->shipped) entry.file = same->file;
}

}  // namespace

CatalogueEntry read_carried_entry(const CarriedEntry& carried, const Catalogue& known) {
  return with_context(fmt::format("{}: the description of {}", carried.model, carried.name), [&] {
    const Json definition = parse_json(carried.definition, "its text");
    check_reach(definition);
    CatalogueEntry entry = read_entry(carried.name, definition, DescribedBy::model, carried.model);
    const CatalogueEntry* replaced = find_named(known, entry.name);
    if (!takes_faces(entry) || (replaced && !takes_faces(*replaced)))
      throw Error("a model may describe only embedders");
    share_known_weights(entry, known);
    return entry;
  });
}

std::string portable_definition(const CatalogueEntry& entry) {
  if (entry.described_by == DescribedBy::anfe) return "";
  Json definition = Json::parse(entry.definition);
  definition["file"] = fs::path(entry.file).filename().native();
  definition.erase("url");
  definition.erase("published_as");
  if (!parse_hub_file(definition.value("hub", ""))) definition.erase("hub");
  return to_text(definition);
}

}  // namespace anfe
