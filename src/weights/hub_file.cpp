#include "hub_file.hpp"

#include <algorithm>

#include "anfe/base/locations.hpp"
#include "anfe/base/text.hpp"

namespace anfe {
namespace {

bool is_plain_word(std::string_view word) {
  return !word.starts_with('.') &&
         lower_case(word).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.") == std::string::npos;
}

bool is_hexadecimal(std::string_view text) { return text.find_first_not_of("0123456789abcdef") == text.npos; }

/// As `huggingface_hub` chooses it. Empty if there is no home.
fs::path hub_cache_folder() {
  const std::string home = environment_variable("HOME");
  const std::pair<const char*, const char*> places[] = {{"HF_HUB_CACHE", ""},
                                                        {"HUGGINGFACE_HUB_CACHE", ""},
                                                        {"HF_HOME", "hub"},
                                                        {"XDG_CACHE_HOME", "huggingface/hub"},
                                                        {"HOME", ".cache/huggingface/hub"}};
  for (const auto& [variable, below] : places) {
    std::string folder = environment_variable(variable);
    if (folder.starts_with("~/")) folder.replace(0, 1, home);
    if (!folder.empty()) return fs::path(folder) / below;
  }
  return {};
}

/// The cache names a folder `models--OWNER--NAME`, and has one for each letter case that was asked for.
std::vector<fs::path> folders_in_cache(std::string repository) {
  const std::string wanted = lower_case("models--" + repository.replace(repository.find('/'), 1, "--"));
  std::vector<fs::path> folders;
  std::error_code no_cache;
  for (const fs::directory_entry& entry : fs::directory_iterator(hub_cache_folder(), no_cache)) {
    if (lower_case(entry.path().filename().native()) == wanted) folders.push_back(entry.path());
  }
  std::ranges::sort(folders);
  return folders;
}

std::optional<fs::path> file_in_cache(const std::string& repository, const fs::path& below) {
  for (const fs::path& folder : folders_in_cache(repository)) {
    std::error_code closed_to_us;
    if (fs::is_regular_file(folder / below, closed_to_us)) return folder / below;
  }
  return std::nullopt;
}

}  // namespace

std::string HubFile::text() const { return fmt::format("{}/resolve/{}/{}", repository, revision, path); }

std::optional<HubFile> parse_hub_file(const std::string& text) {
  const std::vector<std::string_view> words = split(text, "/");
  if (words.size() < 5 || !std::ranges::all_of(words, is_plain_word)) return std::nullopt;
  const HubFile file{fmt::format("{}/{}", words[0], words[1]), std::string(words[3]),
                     join({words.begin() + 4, words.end()}, "/")};
  return file.text() == text ? std::optional(file) : std::nullopt;
}

bool is_commit(std::string_view text) { return text.size() == 40 && is_hexadecimal(text); }
bool is_sha256(std::string_view text) { return text.size() == 64 && is_hexadecimal(text); }

std::optional<fs::path> find_in_hub_cache(const HubFile& file) {
  return file_in_cache(file.repository, fs::path("snapshots") / file.revision / file.path);
}

std::optional<fs::path> find_blob_in_hub_cache(const std::string& repository, const std::string& sha256) {
  return file_in_cache(repository, fs::path("blobs") / sha256);
}

std::optional<HubFile> find_revision_in_hub_cache(const std::string& repository,
                                                  const std::string& revision) {
  const std::vector<fs::path> folders = folders_in_cache(repository);
  if (folders.empty()) return std::nullopt;
  std::string spelt = folders.front().filename().native().substr(std::string_view("models--").size());
  spelt.replace(repository.find('/'), 2, "/");
  const std::optional<fs::path> reference = file_in_cache(repository, fs::path("refs") / revision);
  return HubFile{spelt, reference ? std::string(trim(read_file(*reference, 1'000))) : revision};
}

}  // namespace anfe
