#include "catalogue_entry.hpp"

#include "anfe/base/json_fields.hpp"
#include "anfe/weights/hub_name.hpp"
#include "hub_file.hpp"

namespace anfe {
namespace {

const std::vector<std::string> keys_of_use = {
    "kind",   "architecture",     "transformer", "input",  "crop",   "crop_without_landmarks",
    "mirror", "mirror_if_unsure", "tokens",      "output", "outputs"};

/// Names become keys of model files and parts of file names.
void check_entry_name(const std::string& name) {
  if (name.starts_with(hub_name_prefix) && name == lower_case(name)) {
    parse_hub_name(name);
    return;
  }
  const bool plain = !name.empty() && name.size() <= 64 &&
                     name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
  if (!plain) throw Error("a name has up to 64 lower-case letters, digits, '-' and '_'");
  for (const char* taken : {"format", "settings", "training", "ensemble", "repeats", "box_model"}) {
    if (name == taken) throw Error("model files use that name for another purpose");
  }
}

/// With the digest in its name, a download replaces neither another revision nor, on a stranger's word,
/// another network.
fs::path download_name(const CatalogueEntry& entry) {
  const bool is_of_hub_name = is_hub_name(name_from_file(entry.file));
  if (entry.described_by != DescribedBy::model && !is_of_hub_name) return entry.file;
  return fmt::format("hub/{:.16}-{}", entry.sha256, entry.file);
}

}  // namespace

CatalogueEntry read_entry(const std::string& name, const Json& definition, DescribedBy described_by,
                          const fs::path& described_in) {
  check_entry_name(name);
  std::vector<std::string> keys = keys_of_weights;
  keys.insert(keys.end(), keys_of_use.begin(), keys_of_use.end());
  check_keys(definition, keys);

  const std::string hub = definition.value("hub", "");
  CatalogueEntry entry{.name = name,
                       .kind = named(network_kind_names, definition.value("kind", "embedder"), "kind").value,
                       .file = definition.at("file"),
                       .published_as = definition.value("published_as", ""),
                       .url = hub.empty() ? definition.value("url", "") : hub_address() + hub,
                       .hub = hub,
                       .tensors = definition.value("tensors", ""),
                       .sha256 = lower_case(definition.value("sha256", "")),
                       .bytes = definition.contains("bytes") ? count_at(definition, "bytes") : 0,
                       .terms = definition.value("terms", "not stated"),
                       .described_by = described_by,
                       .described_in = described_in,
                       .architecture = definition.value("architecture", ""),
                       .has_box_crop = definition.contains("crop_without_landmarks"),
                       .definition = to_text(definition)};
  entry.downloaded_as = download_name(entry);
  if (!entry.url.empty() && (!is_sha256(entry.sha256) || entry.file.find('/') != std::string::npos))
    throw Error("a download needs its 'sha256', and a 'file' without a folder");
  if (!entry.tensors.empty() && entry.url.ends_with(".bz2"))
    throw Error("'tensors' cannot be taken from a packed file");
  return entry;
}

}  // namespace anfe
