#include "weights_download.hpp"

#include <bzlib.h>

#include <algorithm>

#include "anfe/base/digest.hpp"
#include "anfe/base/locations.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/base/progress.hpp"
#include "anfe/base/resumable_file.hpp"
#include "anfe/base/text.hpp"
#include "anfe/weights/store.hpp"
#include "known_digest.hpp"
#include "tensor_subset.hpp"

namespace anfe {
namespace {

bool is_offline() {
  const std::string value = lower_case(environment_variable("HF_HUB_OFFLINE"));
  return value == "1" || value == "true" || value == "yes" || value == "on";
}

bool is_packed(const CatalogueEntry& entry) { return entry.url.ends_with(".bz2"); }

/// The catalogue's size may be a rounded one, or lack the header of a safetensors file.
std::uint64_t size_limit(const CatalogueEntry& entry) {
  return entry.bytes ? entry.bytes + 1'000'000 : max_weights_bytes;
}

/// Appends what `partial` lacks.
void receive(const CatalogueEntry& entry, Download& download, ResumableFile& partial) {
  const std::uint64_t had = partial.size();
  std::optional<Progress> progress;
  const ByteSink sink = [&](std::string_view piece) {
    if (!progress) {  // only now, so that a run without a network announces nothing
      note("downloading {} ({}; terms: {})", entry.name,
           entry.bytes ? size_in_words(entry.bytes) : "size unknown", entry.terms);
      progress.emplace(entry.name, entry.bytes - std::min(had, entry.bytes), Progress::Unit::bytes);
    }
    if (partial.size() + piece.size() > size_limit(entry)) {
      partial.clear();
      throw TooLarge("{}: longer than the limit of {}", entry.url, size_in_words(size_limit(entry)));
    }
    partial.append(piece);
    progress->advance(piece.size());
  };
  if (entry.tensors.empty()) return download.read({.begin = had}, sink);
  copy_tensors([&](ByteRange range, const ByteSink& to) { download.read(range, to); }, entry.tensors, had,
               sink);
}

/// Ends early at damage or past `limit`, which the digest then shows.
void unpack_bzip2(const fs::path& packed, std::uint64_t limit, const ByteSink& sink) {
  const std::unique_ptr<BZFILE, void (*)(BZFILE*)> file(BZ2_bzopen(packed.c_str(), "rb"), BZ2_bzclose);
  if (!file) throw Error("cannot read {}", packed);
  std::string block(std::size_t{1} << 18, '\0');
  for (std::uint64_t total = 0; total <= limit;) {
    const int count = BZ2_bzread(file.get(), block.data(), static_cast<int>(block.size()));
    if (count <= 0) return;
    sink({block.data(), static_cast<std::size_t>(count)});
    total += count;
  }
}

/// Gives the digest of what has arrived. If that is the entry's, it becomes `destination`.
std::string install(const CatalogueEntry& entry, ResumableFile& partial, const fs::path& destination) {
  if (!is_packed(entry)) {
    std::string digest = sha256_of_file(partial.path());
    if (digest == entry.sha256) partial.commit(destination);
    return digest;
  }
  AtomicFile unpacked(destination);
  Sha256 hash;
  unpack_bzip2(partial.path(), size_limit(entry), [&](std::string_view piece) {
    hash.add(piece);
    unpacked.write(piece);
  });
  std::string digest = hash.finish();
  if (digest == entry.sha256) unpacked.commit();
  partial.clear();
  return digest;
}

fs::path partial_file_for(const fs::path& destination) {
  return destination.parent_path() / fmt::format(".{}.partial", destination.filename());
}

}  // namespace

std::optional<fs::path> downloads_folder() try {
  return user_cache_folder() / "models";
} catch (const Error&) {
  return std::nullopt;
}

fs::path require_downloads_folder() {
  if (const std::optional<fs::path> folder = downloads_folder()) return *folder;
  throw Error("neither XDG_CACHE_HOME nor HOME is set, so there is no folder for downloads");
}

Download start_download(const std::string& url, std::uint64_t expected_bytes) {
  if (is_offline()) throw Error("HF_HUB_OFFLINE is set");
  DownloadOptions options{.expected_bytes = expected_bytes};
  if (url.starts_with(hub_address())) options.token = trim(environment_variable("HF_TOKEN"));
  if (const auto seconds = parse_integer(environment_variable("HF_HUB_DOWNLOAD_TIMEOUT")); seconds > 0)
    options.stall_limit = std::chrono::seconds(std::min<std::int64_t>(*seconds, 3600));
  return {url, options};
}

bool download_weights(const CatalogueEntry& entry, const std::function<bool()>& is_there) {
  Download download = start_download(entry.url, is_packed(entry) ? 0 : entry.bytes);
  const fs::path destination = require_downloads_folder() / entry.downloaded_as;
  ResumableFile partial(partial_file_for(destination), [&] {
    download.check_reachable();  // or the jobs of an array would each wait for the network in turn
    note("waiting for another process to download {}", entry.name);
  });
  if (is_there()) return false;

  for (;;) {
    const bool is_resumed = partial.size() > 0;
    receive(entry, download, partial);
    const std::string digest = install(entry, partial, destination);
    if (digest == entry.sha256) return true;
    partial.clear();
    // What an earlier run left may have been the faulty part.
    if (!is_resumed) throw Error("what {} sent has the SHA-256 {}, not the catalogue's", entry.url, digest);
  }
}

CatalogueEntry download_unpinned(const CatalogueEntry& source,
                                 const std::function<CatalogueEntry(const std::string&)>& with_digest) {
  Download download = start_download(source.url, source.bytes);
  const fs::path folder = require_downloads_folder();
  ResumableFile partial(partial_file_for(folder / source.file), [] {});
  partial.clear();  // no digest would show that an earlier run left wrong bytes
  receive(source, download, partial);
  CatalogueEntry entry = with_digest(sha256_of_file(partial.path()));
  partial.commit(folder / entry.downloaded_as);
  KnownDigest(folder / entry.downloaded_as, "").remember(entry.sha256);
  return entry;
}

}  // namespace anfe
