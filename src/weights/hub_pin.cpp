#include "hub_pin.hpp"

#include <algorithm>

#include "anfe/base/digest.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/base/resumable_file.hpp"
#include "anfe/weights/store.hpp"
#include "catalogue_entry.hpp"
#include "hub_config.hpp"
#include "hub_repository.hpp"
#include "weights_download.hpp"

namespace anfe {
namespace {

const std::string config_file = "config.json", preprocessor_file = "preprocessor_config.json",
                  weights_file = "model.safetensors";

/// Newer releases of `transformers` save a processor's settings for images and for text together.
const std::string processor_file = "processor_config.json";

/// How `vision_model.` and CLIP's `visual_projection.` start, and nothing of a text tower does.
const std::string vision_tensors = "vis";

CatalogueEntry read_pin(const fs::path& pin) {
  return read_json(pin, "pin (remove it to pin the model again)", [&](const Json& definition) {
    return read_entry(name_from_file(pin.stem().native()), definition, DescribedBy::pin, pin);
  });
}

Json read_preprocessor(const HubRepository& repository) {
  if (repository.has(preprocessor_file)) return repository.read_json(preprocessor_file);
  if (!repository.has(processor_file))
    throw Error("it has no {}, so nothing says how it takes its pixels", preprocessor_file);
  return repository.read_json(processor_file).value("image_processor", Json());
}

void require_weights_file(const HubRepository& repository) {
  if (repository.has(weights_file)) return;
  if (repository.has(weights_file + ".index.json")) {
    throw Error("its weights are divided among several files, and ANFE reads only a single {}", weights_file);
  }
  throw Error("it has no {}; ANFE does not read PyTorch's own files, which can hold code", weights_file);
}

struct TensorChoice {
  std::string prefix;  ///< empty for all
  std::uint64_t bytes = 0;
};

/// Leaves out a text tower. Throws now for what could not be loaded after its download.
TensorChoice choose_tensors(const Json& header) {
  const auto& tensors = header.get_ref<const Json::object_t&>();
  const auto is_for_text = [](const auto& tensor) { return tensor.first.starts_with("text_model."); };
  TensorChoice choice{std::ranges::any_of(tensors, is_for_text) ? vision_tensors : ""};
  std::uint64_t narrow_bytes = 0;
  for (const auto& [name, tensor] : tensors) {
    if (!name.starts_with(choice.prefix) || name == "__metadata__") continue;
    const Json& offsets = tensor.at("data_offsets");
    const std::uint64_t bytes = offsets.at(1).get<std::uint64_t>() - offsets.at(0).get<std::uint64_t>();
    choice.bytes += bytes;
    if (tensor.at("dtype") != "F32") narrow_bytes += bytes;
  }
  if (2 * narrow_bytes > max_weights_bytes) {
    throw Error("it has {} of 16-bit weights, and ANFE widens at most {}; 32-bit weights have no such limit",
                size_in_words(narrow_bytes), size_in_words(max_weights_bytes / 2));
  }
  return choice;
}

/// Of a file in Hugging Face's cache. Nothing if that lacks it, or has a damaged one.
std::optional<std::string> digest_of_cached(const HubRepository& repository, const std::string& tensors) {
  const std::optional<fs::path> cached = find_in_hub_cache(repository.file(weights_file));
  if (!cached) return std::nullopt;
  const std::string whole = sha256_of_file(*cached);
  const std::string& stated = repository.sha256(weights_file);
  if (!stated.empty() && whole != stated) return std::nullopt;
  return tensors.empty() ? whole : sha256_of_tensors(*cached, tensors);
}

/// Adds the digest, for which it may have to read or download the weights.
CatalogueEntry with_digest(const std::string& name, Json definition, const HubRepository& repository,
                           const fs::path& pin) {
  const auto entry_with = [&](const std::string& digest) {
    definition["sha256"] = digest;
    return read_entry(name, definition, DescribedBy::pin, pin);
  };
  const std::string tensors = definition.value("tensors", "");
  const std::string& stated = repository.sha256(weights_file);
  if (tensors.empty() && !stated.empty()) return entry_with(stated);
  if (const auto digest = digest_of_cached(repository, tensors)) return entry_with(*digest);
  return download_unpinned({.name = name,
                            .file = definition["file"],
                            .url = hub_address() + repository.file(weights_file).text(),
                            .tensors = tensors,
                            .bytes = definition["bytes"],
                            .terms = definition["terms"]},
                           entry_with);
}

CatalogueEntry describe_repository(const std::string& name, const HubName& as_typed, const fs::path& pin) {
  const HubRepository repository(as_typed, {config_file, preprocessor_file, weights_file});
  if (!repository.has(config_file)) throw Error("it has no {}", config_file);
  const Json config = repository.read_json(config_file);
  check_architecture(config);
  const Json use = definition_from_configs(config, read_preprocessor(repository));
  require_weights_file(repository);
  const TensorChoice tensors =
      with_context(weights_file, [&] { return choose_tensors(read_header(repository.open(weights_file))); });

  Json definition = {
      {"file", name_for_files(name) + ".safetensors"},
      {"hub", repository.file(weights_file).text()},
      {"bytes", tensors.bytes},
      {"terms", repository.licence().empty() ? "see its page on the hub" : repository.licence()}};
  if (!tensors.prefix.empty()) definition["tensors"] = tensors.prefix;
  definition.update(use);
  return with_digest(name, definition, repository, pin);
}

fs::path pins_folder() { return require_downloads_folder() / "hub"; }

CatalogueEntry find_or_make_pin(const std::string& name, const HubName& as_typed) {
  const fs::path pin = pins_folder() / (name_for_files(name) + ".json");
  if (fs::exists(pin)) return read_pin(pin);
  const ResumableFile turn(pins_folder() / fmt::format(".{}.lock", name_for_files(name)),
                           [&] { note("waiting for another process to get {}", name); });
  if (fs::exists(pin)) return read_pin(pin);
  CatalogueEntry entry = describe_repository(name, as_typed, pin);
  write_file(pin, to_indented_text(Json::parse(entry.definition)));
  note("pinned {} to the revision {}", name, parse_hub_file(entry.hub)->revision);
  return entry;
}

}  // namespace

CatalogueEntry pin_hub_model(const std::string& name) {
  const HubName as_typed = parse_hub_name(name);
  return with_context("cannot get " + name, [&] { return find_or_make_pin(lower_case(name), as_typed); });
}

Catalogue pinned_hub_models() {
  Catalogue pinned;
  if (!downloads_folder()) return pinned;
  std::error_code none_yet;
  for (const fs::directory_entry& file : fs::directory_iterator(pins_folder(), none_yet)) {
    if (file.path().extension() != ".json" || !is_hub_name(name_from_file(file.path().stem().native())))
      continue;
    try {
      pinned.push_back(read_pin(file.path()));
    } catch (const Error&) {
      continue;
    }
  }
  std::ranges::sort(pinned, {}, &CatalogueEntry::name);
  return pinned;
}

}  // namespace anfe
