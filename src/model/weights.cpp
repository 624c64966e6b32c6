#include "anfe/model/weights.hpp"

#include <bzlib.h>

#include "anfe/base/console.hpp"
#include "anfe/base/digest.hpp"
#include "anfe/base/locations.hpp"
#include "anfe/base/names.hpp"
#include "anfe/base/progress.hpp"
#include "anfe/net/http.hpp"

namespace anfe {
namespace {

fs::path download_path(const CatalogueEntry& entry) { return user_cache_folder() / "models" / entry.file; }

std::string unpack_bzip2(std::string packed, std::uint64_t bytes) {
  std::string plain(bytes, '\0');
  auto length = static_cast<unsigned>(plain.size());
  if (BZ2_bzBuffToBuffDecompress(plain.data(), &length, packed.data(), packed.size(), 0, 0) != BZ_OK) {
    throw Error("what arrived does not unpack to the catalogue's {} bytes", bytes);
  }
  plain.resize(length);
  return plain;
}

void download(const CatalogueEntry& entry) {
  check_writable(download_path(entry));
  note("downloading {} ({}; terms: {})", entry.name,
       entry.bytes ? size_in_words(entry.bytes) : "size unknown", entry.terms);
  Progress progress(entry.name, entry.bytes, Progress::Unit::bytes);
  HttpResponse response =
      HttpClient().get({.url = entry.url,
                        .follow_redirects = true,
                        .max_bytes = entry.bytes ? entry.bytes + 1'000'000 : max_weights_bytes,
                        .on_bytes = [&](std::size_t count) { progress.advance(count); }});
  if (response.status != 200) throw Error("{} answered with HTTP status {}", entry.url, response.status);
  const std::string bytes = entry.url.ends_with(".bz2") ? unpack_bzip2(std::move(response.body), entry.bytes)
                                                        : std::move(response.body);
  if (sha256(bytes) != entry.sha256)
    throw Error("what {} sent does not have the catalogue's SHA-256", entry.url);
  write_file(download_path(entry), bytes);
}

Error unavailable(const CatalogueEntry& entry, std::string_view cause) {
  return Error("cannot get {}: {}. Put {} in a folder and give that with --models DIR, or choose another {}",
               entry.name, cause, entry.file, entry.kind == "landmarks" ? "detector" : entry.kind);
}

}  // namespace

std::string WeightsFile::read() const { return read_file(path, max_weights_bytes); }

WeightsStore::WeightsStore(const WeightsOptions& options)
    : folder_(options.folder.empty() ? fs::path(environment_variable("ANFE_MODELS")) : options.folder) {
  std::vector<fs::path> catalogues = options.catalogues;
  if (!folder_.empty()) {
    if (!fs::is_directory(folder_))
      throw Error("{}: no such folder (given as --models or ANFE_MODELS)", folder_);
    if (fs::exists(folder_ / "catalogue.json"))
      catalogues.insert(catalogues.begin(), folder_ / "catalogue.json");
  }
  catalogue_ = load_catalogue(catalogues);
}

const CatalogueEntry& WeightsStore::entry(const std::string& name) const {
  return named(catalogue_, name, "model");
}

std::optional<fs::path> WeightsStore::locate(const CatalogueEntry& entry) const {
  std::vector<fs::path> places;
  if (!folder_.empty()) places = {folder_ / entry.file, folder_ / (entry.name + ".onnx")};
  places.push_back(entry.url.empty() ? entry.described_in.parent_path() / entry.file : download_path(entry));
  for (const fs::path& place : places) {
    if (fs::exists(place)) return place;
  }
  return std::nullopt;
}

bool WeightsStore::is_download(const CatalogueEntry& entry, const fs::path& path) const {
  return !entry.url.empty() && path.parent_path() != (folder_ / entry.file).parent_path();
}

WeightsFile WeightsStore::fetch(const CatalogueEntry& entry) const {
  if (const auto path = locate(entry)) {
    const std::string digest = sha256_of_file(*path);
    const bool differs = !entry.sha256.empty() && digest != entry.sha256;
    if (!differs || !is_download(entry, *path)) return {*path, digest, differs};
    note("{} is damaged", *path);
  }
  if (entry.url.empty()) throw unavailable(entry, "it has no download");
  try {
    download(entry);
  } catch (const Error& error) {
    throw unavailable(entry, error.what());
  }
  return {download_path(entry), entry.sha256};
}

}  // namespace anfe
