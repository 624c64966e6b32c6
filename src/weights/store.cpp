#include "anfe/weights/store.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "anfe/base/digest.hpp"
#include "anfe/base/locations.hpp"
#include "anfe/base/names.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/weights/hub_name.hpp"
#include "hub_file.hpp"
#include "hub_pin.hpp"
#include "known_digest.hpp"
#include "tensor_subset.hpp"
#include "weights_download.hpp"

namespace anfe {
namespace {

/// Below this, a file of the user's is hashed faster than a network loads, and ANFE keeps no note of it.
constexpr std::uint64_t slow_to_hash_bytes = 100'000'000;

/// The publisher's whole file counts as the tensors that the entry takes from it.
std::string sha256_of_supplied(const CatalogueEntry& entry, const fs::path& path) try {
  return entry.tensors.empty() ? sha256_of_file(path) : sha256_of_tensors(path, entry.tensors);
} catch (const Error&) {
  return sha256_of_file(path);  // another format, or damage that loading will name
}

/// Where Hugging Face's own libraries have put the entry's file, if they have.
std::optional<fs::path> place_in_hub_cache(const CatalogueEntry& entry) {
  const std::optional<HubFile> file = parse_hub_file(entry.hub);
  if (!file) return std::nullopt;
  const std::optional<fs::path> of_revision = find_in_hub_cache(*file);
  return of_revision ? of_revision : find_blob_in_hub_cache(file->repository, entry.sha256);
}

/// The options that choose networks which need no download. Empty if there are none.
std::string options_that_work(const WeightsStore& store) {
  std::string options;
  for (const CatalogueEntry& entry : store.catalogue()) {
    const bool needs_no_landmarks = entry.shipped || entry.has_box_crop;
    if (entry.kind != NetworkKind::embedder || !needs_no_landmarks || !store.locate(entry)) continue;
    if (options.empty() || entry.shipped) options = "`detector` hog `embedder` " + entry.name;
  }
  return options;
}

/// One error for all of `missing`, which holds the entries by the cause of their failure.
Unavailable unavailable(const std::map<std::string, Catalogue>& missing, const WeightsStore& store) {
  std::vector<std::string> causes, failures, files, downloads;
  std::set<std::string> describers;
  for (const auto& [cause, entries] : missing) {
    std::vector<std::string> names;
    for (const CatalogueEntry& entry : entries) {
      names.push_back(entry.name);
      files.push_back(entry.file);
      if (entry.url.empty()) continue;
      downloads.push_back(entry.name);
      if (entry.described_by == DescribedBy::user)
        describers.insert("--catalogue " + entry.described_in.native());
      if (entry.described_by == DescribedBy::model)
        describers.insert("--model " + entry.described_in.native());
    }
    causes.push_back(cause);
    failures.push_back(fmt::format("{}: {}", join(names), cause));
  }
  std::string message = fmt::format("cannot get {}. Put {} in a folder and give that as `models`",
                                    join(failures, "; nor "), join(files));
  if (!downloads.empty()) {
    downloads.insert(downloads.end(), describers.begin(), describers.end());
    message += fmt::format(", or run `anfe-models pull {}` where there is a network", join(downloads, " "));
  }
  if (const std::string options = options_that_work(store); !options.empty())
    message += fmt::format(". {} needs no download", options);
  return {message, join(causes, "; ")};
}

}  // namespace

std::string WeightsFile::read() const { return read_file(path, max_weights_bytes); }

WeightsStore::WeightsStore(const WeightsOptions& options)
    : folder_(options.folder.empty() ? fs::path(environment_variable("ANFE_MODELS")) : options.folder) {
  std::vector<fs::path> catalogues = options.catalogues;
  if (!folder_.empty()) {
    if (!fs::is_directory(folder_))
      throw Error("{}: no such folder (given as `models` or ANFE_MODELS)", folder_);
    if (fs::exists(folder_ / "catalogue.json"))
      catalogues.insert(catalogues.begin(), folder_ / "catalogue.json");
  }
  catalogue_ = load_catalogue(catalogues, options.carried);
}

bool WeightsStore::has(const std::string& name) const {
  return is_hub_name(name) || find_named(catalogue_, name);
}

CatalogueEntry WeightsStore::entry(const std::string& name) const {
  if (is_hub_name(name) && !find_named(catalogue_, name)) return pin_hub_model(name);
  return named(catalogue_, name, "network");
}

/// The user may give the folder of the publisher's tool, or any folder on the way down to the file.
std::vector<fs::path> WeightsStore::places_in_folder(const CatalogueEntry& entry) const {
  if (folder_.empty()) return {};
  std::vector<fs::path> places = {folder_ / entry.file, folder_ / (name_for_files(entry.name) + ".onnx")};
  fs::path tail;
  for (fs::path rest = entry.published_as; rest.has_filename(); rest = rest.parent_path()) {
    tail = tail.empty() ? rest.filename() : rest.filename() / tail;
    places.push_back(folder_ / tail);
  }
  return places;
}

std::optional<fs::path> WeightsStore::locate(const CatalogueEntry& entry) const {
  std::vector<fs::path> places = places_in_folder(entry);
  if (entry.shipped) {
    places.push_back(shipped_folder() / entry.file);
  } else if (!entry.url.empty()) {
    if (const auto downloads = downloads_folder()) places.push_back(*downloads / entry.downloaded_as);
  } else if (entry.described_by != DescribedBy::model) {
    places.push_back(entry.described_in.parent_path() / entry.file);
  }
  for (const fs::path& place : places) {
    std::error_code closed_to_us;
    if (fs::exists(place, closed_to_us)) return place;
  }
  return place_in_hub_cache(entry);
}

Origin WeightsStore::origin(const CatalogueEntry& entry, const fs::path& path) const {
  if (std::ranges::count(places_in_folder(entry), path) > 0) return Origin::user;
  if (entry.shipped) return Origin::shipped;
  if (entry.url.empty()) return Origin::user;
  return path == place_in_hub_cache(entry) ? Origin::hub_cache : Origin::download;
}

std::string WeightsStore::digest(const CatalogueEntry& entry, const fs::path& path, Reading reading) const {
  const bool is_download = origin(entry, path) == Origin::download;
  if (!is_download && InputFile(path).size() < slow_to_hash_bytes) return sha256_of_supplied(entry, path);

  const KnownDigest known(path, is_download ? "" : entry.tensors);
  if (const auto recalled = known.recall(); recalled && reading == Reading::if_changed) return *recalled;
  std::string digest = is_download ? sha256_of_file(path) : sha256_of_supplied(entry, path);
  known.remember(digest);
  return digest;
}

WeightsFile WeightsStore::fetch(const CatalogueEntry& entry) const try {
  return find_or_download(entry);
} catch (const Error& error) {
  throw unavailable({{error.what(), {entry}}}, *this);
}

void WeightsStore::fetch_all(const std::vector<std::string>& names, const OnFetched& on_fetched) const {
  Catalogue wanted;  // so that a wrong name waits for no download
  for (const std::string& name : names) {
    if (!find_named(wanted, name)) wanted.push_back(entry(name));
  }
  std::map<std::string, Catalogue> missing;
  for (const CatalogueEntry& network : wanted) {
    try {
      on_fetched(network.name, fetch(network));
    } catch (const Unavailable& failure) {
      missing[failure.cause].push_back(network);
    }
  }
  if (!missing.empty()) throw unavailable(missing, *this);
}

void WeightsStore::download_missing(std::vector<std::string> names) const {
  std::erase_if(names,
                [&](const std::string& name) { return !has(name) || locate(entry(name)).has_value(); });
  fetch_all(names, [](const std::string& /*name*/, const WeightsFile& /*file*/) {});
}

WeightsFile WeightsStore::find_or_download(const CatalogueEntry& entry) const {
  if (const auto path = locate(entry)) {
    const std::string found = digest(entry, *path, Reading::if_changed);
    const bool differs = !entry.sha256.empty() && found != entry.sha256;
    if (!differs || origin(entry, *path) == Origin::user) return {*path, found, differs};
    if (entry.shipped) throw Error("{} is damaged; install ANFE again", *path);
    note("{} is damaged", *path);
  }
  if (entry.url.empty()) throw Error("it has no download");

  const bool is_new = download_weights(entry, [&] {
    const auto path = locate(entry);
    return path && digest(entry, *path, Reading::if_changed) == entry.sha256;
  });
  const fs::path path = *downloads_folder() / entry.downloaded_as;
  if (is_new) KnownDigest(path, "").remember(entry.sha256);
  return {path, entry.sha256};
}

}  // namespace anfe
