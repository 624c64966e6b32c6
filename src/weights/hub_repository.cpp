#include "hub_repository.hpp"

#include "anfe/base/text.hpp"
#include "anfe/weights/catalogue.hpp"
#include "weights_download.hpp"

namespace anfe {
namespace {

constexpr std::size_t max_text_bytes = 20'000'000;

Json download_json(const std::string& url) {
  std::string text;
  start_download(url).read({}, [&](std::string_view piece) {
    text += piece;
    if (text.size() > max_text_bytes)
      throw TooLarge("{}: longer than the limit of {}", url, size_in_words(max_text_bytes));
  });
  return parse_json(text, url);
}

/// The hub refuses an unknown repository as it does a private one.
Json ask_about(const HubName& name) try {
  return download_json(
      fmt::format("{}api/models/{}/revision/{}", hub_address(), name.repository, name.revision));
} catch (const Error& error) {
  if (std::string_view(error.what()).find("HTTP status 40") == std::string_view::npos) throw;
  throw Error("{}; check the name, and set HF_TOKEN if the repository is private", error.what());
}

}  // namespace

HubRepository::HubRepository(const HubName& name, const std::vector<std::string>& needed) {
  if (!take_from_cache(name, needed)) ask_hub(name);
}

bool HubRepository::take_from_cache(const HubName& name, const std::vector<std::string>& needed) {
  const std::optional<HubFile> cached = find_revision_in_hub_cache(name.repository, name.revision);
  if (!cached || !is_commit(cached->revision)) return false;
  repository_ = cached->repository;
  commit_ = cached->revision;
  for (const std::string& path : needed) {
    const std::optional<fs::path> link = find_in_hub_cache(file(path));
    if (!link) return false;
    const std::string blob = fs::canonical(*link).filename();  // a large file is stored under its digest
    digests_[path] = is_sha256(blob) ? blob : "";
  }
  return true;
}

void HubRepository::ask_hub(const HubName& name) {
  const Json about = ask_about(name);
  with_context("the hub's answer", [&] {
    repository_ = about.at("id");
    commit_ = about.at("sha");
    if (!is_commit(commit_) || !parse_hub_file(file("any").text()))
      throw Error("it names no repository and commit");
    const Json licence = about.value("/cardData/license"_json_pointer, Json());
    if (licence.is_string()) licence_ = licence;
  });

  const Json listing =
      download_json(fmt::format("{}api/models/{}/tree/{}", hub_address(), repository_, commit_));
  digests_.clear();
  with_context("the hub's list of files", [&] {
    for (const Json& item : listing) digests_[item.at("path")] = item.value("/lfs/oid"_json_pointer, "");
  });
}

RangeReader HubRepository::open(const std::string& path) const {
  if (const std::optional<fs::path> cached = find_in_hub_cache(file(path))) return file_reader(*cached);
  const auto download = std::make_shared<Download>(start_download(hub_address() + file(path).text()));
  return [download](ByteRange range, const ByteSink& sink) { download->read(range, sink); };
}

Json HubRepository::read_json(const std::string& path) const {
  const std::optional<fs::path> cached = find_in_hub_cache(file(path));
  if (cached) return parse_json(read_file(*cached, max_text_bytes), cached->native());
  return download_json(hub_address() + file(path).text());
}

}  // namespace anfe
