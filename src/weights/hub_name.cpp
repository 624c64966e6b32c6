#include "anfe/weights/hub_name.hpp"

#include "anfe/base/error.hpp"
#include "anfe/base/text.hpp"

namespace anfe {
namespace {

constexpr std::string_view file_prefix = "hf--", file_separator = "--";

/// So that the names of its files stay below the 255 bytes that file systems allow.
constexpr std::size_t longest_hub_name = 180;

/// The hub's own rule for an owner and for a repository.
bool is_hub_word(std::string_view word) {
  const auto is_mark = [](char c) { return c == '-' || c == '.'; };
  return !word.empty() &&
         lower_case(word).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.") == word.npos &&
         word.find("--") == word.npos && word.find("..") == word.npos && !is_mark(word.front()) &&
         !is_mark(word.back());
}

}  // namespace

bool is_hub_name(std::string_view name) { return lower_case(name).starts_with(hub_name_prefix); }

HubName parse_hub_name(std::string_view name) {
  const std::string text(name.substr(hub_name_prefix.size()));
  const std::size_t at = text.find('@');
  HubName parsed{text.substr(0, at), at == text.npos ? "main" : text.substr(at + 1)};
  const std::string_view repository = parsed.repository;
  const std::size_t slash = repository.find('/');
  if (name.size() > longest_hub_name || slash == repository.npos ||
      !is_hub_word(repository.substr(0, slash)) || !is_hub_word(repository.substr(slash + 1)) ||
      !is_hub_word(parsed.revision)) {
    throw UsageError(
        "'{:.200}' is not hf:OWNER/NAME or hf:OWNER/NAME@REVISION, such as hf:facebook/dinov2-base", name);
  }
  return parsed;
}

std::string name_for_files(std::string_view name) {
  if (!is_hub_name(name)) return std::string(name);
  const std::vector<std::string_view> words = split(name, ":/");
  return join({words.begin(), words.end()}, file_separator);
}

std::string name_from_file(std::string_view stem) {
  const std::size_t slash = stem.find(file_separator, file_prefix.size());
  if (!stem.starts_with(file_prefix) || slash == stem.npos) return std::string(stem);
  return fmt::format("{}{}/{}", hub_name_prefix, stem.substr(file_prefix.size(), slash - file_prefix.size()),
                     stem.substr(slash + file_separator.size()));
}

}  // namespace anfe
