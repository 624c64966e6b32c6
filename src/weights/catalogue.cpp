#include "anfe/weights/catalogue.hpp"

#include "anfe/base/locations.hpp"
#include "anfe/weights/hub_name.hpp"
#include "catalogue_entry.hpp"
#include "hub_pin.hpp"

namespace anfe {
namespace {

constexpr int catalogue_format = 1;

/// The entry that `given` changes, if there is one.
std::optional<CatalogueEntry> base_of(const std::string& name, const Json& given, const Catalogue& earlier) {
  const std::string base = given.value("like", name);
  if (const CatalogueEntry* found = find_named(earlier, base)) return *found;
  if (is_hub_name(base)) return pin_hub_model(base);
  if (given.contains("like")) check_name(earlier, base, "network");
  return std::nullopt;
}

CatalogueEntry read_change(const std::string& name, const Json& given, const Catalogue& earlier,
                           DescribedBy described_by, const fs::path& file) {
  const std::optional<CatalogueEntry> base = base_of(name, given, earlier);
  Json definition = base ? Json::parse(base->definition) : Json::object();
  // Other weights share nothing of the first ones' source.
  const bool has_own_weights = given.contains("file") || given.contains("url") || given.contains("hub");
  if (has_own_weights) {
    for (const std::string& key : keys_of_weights) definition.erase(key);
  }
  // So does another kind of crop.
  const Json crop = given.value("crop", Json::object());
  if (crop.contains("box") || crop.contains("landmarks")) definition.erase("crop");
  definition.update(given, /*merge_objects=*/true);
  definition.erase("like");
  if (!definition.contains("file")) definition["file"] = name_for_files(name) + ".onnx";

  CatalogueEntry entry = read_entry(name, definition, described_by, file);
  const bool is_ours = base && !has_own_weights ? base->shipped : described_by == DescribedBy::anfe;
  entry.shipped = is_ours && entry.url.empty() && !entry.sha256.empty();
  return entry;
}

void put(CatalogueEntry entry, Catalogue& catalogue) {
  std::erase_if(catalogue, [&](const CatalogueEntry& old) { return old.name == entry.name; });
  catalogue.push_back(std::move(entry));
}

void extend(Catalogue& catalogue, const fs::path& file, DescribedBy described_by) {
  read_json(file, "catalogue", [&](const Json& document) {
    check_format(document, catalogue_format);
    for (const auto& [name, given] : document.at("models").items())
      put(with_context(name, [&] { return read_change(name, given, catalogue, described_by, file); }),
          catalogue);
  });
}

}  // namespace

std::string hub_address() {
  const std::string hub = environment_variable("HF_ENDPOINT");
  if (hub.empty()) return "https://huggingface.co/";
  return hub.ends_with('/') ? hub : hub + '/';
}

Catalogue load_catalogue(const std::vector<fs::path>& extra, const std::vector<CarriedEntry>& carried) {
  Catalogue catalogue;
  extend(catalogue, shipped_folder() / "catalogue.json", DescribedBy::anfe);
  for (CatalogueEntry& pinned : pinned_hub_models()) put(std::move(pinned), catalogue);
  for (const fs::path& file : extra) extend(catalogue, file, DescribedBy::user);
  for (const CarriedEntry& one : carried) {
    CatalogueEntry entry = read_carried_entry(one, catalogue);
    const CatalogueEntry* known = find_named(catalogue, entry.name);
    if (!known || known->described_by != DescribedBy::user) put(std::move(entry), catalogue);
  }
  return catalogue;
}

}  // namespace anfe
