#include "anfe/weights/catalogue.hpp"

#include "anfe/base/json_fields.hpp"
#include "anfe/base/locations.hpp"
#include "anfe/base/names.hpp"

namespace anfe {
namespace {

constexpr int catalogue_format = 1;

/// Names become keys of model files and parts of file names.
void check_entry_name(const std::string& name) {
  const bool plain = !name.empty() && name.size() <= 64 &&
                     name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
  if (!plain) throw Error("a name has up to 64 lower-case letters, digits, '-' and '_'");
  for (const char* taken : {"format", "settings", "training", "ensemble", "repeats", "box_model"}) {
    if (name == taken) throw Error("model files use that name for another purpose");
  }
}

std::string url_of(const Json& settings) {
  if (!settings.contains("hub")) return settings.value("url", "");
  return hub_address() + settings["hub"].get<std::string>();
}

CatalogueEntry read_entry(const std::string& name, const Json& given, const Catalogue& earlier,
                          const fs::path& source) {
  check_entry_name(name);
  const CatalogueEntry* base = given.contains("like")
                                   ? &named(earlier, given["like"].get<std::string>(), "network")
                                   : find_named(earlier, name);
  Json settings = base ? Json::parse(base->definition) : Json::object();
  // Other weights share nothing of the first ones' source.
  const bool has_own_weights = given.contains("file") || given.contains("url") || given.contains("hub");
  if (has_own_weights) {
    for (const char* key : {"file", "url", "hub", "tensors", "sha256", "bytes", "terms"}) settings.erase(key);
  }
  // So does another kind of crop.
  const Json crop = given.value("crop", Json::object());
  if (crop.contains("box") || crop.contains("landmarks")) settings.erase("crop");
  settings.update(given, /*merge_objects=*/true);
  settings.erase("like");
  if (!settings.contains("file")) settings["file"] = name + ".onnx";
  check_keys(settings,
             {"kind", "file", "url", "hub", "tensors", "sha256", "bytes", "terms", "architecture", "input",
              "crop", "crop_without_landmarks", "mirror", "mirror_if_unsure", "tokens", "outputs"});

  CatalogueEntry entry{.name = name,
                       .kind = named(network_kind_names, settings.value("kind", "embedder"), "kind").value,
                       .file = settings["file"],
                       .url = url_of(settings),
                       .tensors = settings.value("tensors", ""),
                       .sha256 = lower_case(settings.value("sha256", "")),
                       .bytes = settings.contains("bytes") ? count_at(settings, "bytes") : 0,
                       .terms = settings.value("terms", "not stated"),
                       .described_in = source,
                       .architecture = settings.value("architecture", ""),
                       .has_box_crop = settings.contains("crop_without_landmarks"),
                       .definition = to_text(settings)};
  if (!entry.url.empty() && (entry.sha256.size() != 64 || entry.file.find('/') != std::string::npos)) {
    throw Error("a download needs its 'sha256', and a 'file' without a folder");
  }
  if (!entry.tensors.empty() && entry.url.ends_with(".bz2"))
    throw Error("'tensors' cannot be taken from a packed file");
  const bool is_ours = base && !has_own_weights ? base->shipped : source.parent_path() == shipped_folder();
  entry.shipped = is_ours && entry.url.empty() && !entry.sha256.empty();
  return entry;
}

void extend(Catalogue& catalogue, const fs::path& file) {
  read_json(file, "catalogue", [&](const Json& document) {
    check_format(document, catalogue_format);
    for (const auto& [name, given] : document.at("models").items()) {
      CatalogueEntry entry = with_context(name, [&] { return read_entry(name, given, catalogue, file); });
      std::erase_if(catalogue, [&](const CatalogueEntry& old) { return old.name == entry.name; });
      catalogue.push_back(std::move(entry));
    }
  });
}

}  // namespace

std::string hub_address() {
  const std::string hub = environment_variable("HF_ENDPOINT");
  if (hub.empty()) return "https://huggingface.co/";
  return hub.ends_with('/') ? hub : hub + '/';
}

Catalogue load_catalogue(const std::vector<fs::path>& extra) {
  Catalogue catalogue;
  extend(catalogue, shipped_folder() / "catalogue.json");
  for (const fs::path& file : extra) extend(catalogue, file);
  return catalogue;
}

}  // namespace anfe
