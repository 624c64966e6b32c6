#include "unicode.hpp"

#include <glib.h>

#include <algorithm>
#include <memory>

#include "anfe/base/file.hpp"
#include "anfe/base/text.hpp"

namespace anfe {
namespace {

bool is_ascii(const std::string& text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

std::string normalised(const std::string& text, GNormalizeMode form) {
  if (is_ascii(text) || !is_utf8(text)) return text;
  const std::unique_ptr<char, decltype(&g_free)> result(g_utf8_normalize(text.c_str(), -1, form), g_free);
  return result ? result.get() : text;
}

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

}  // namespace

std::string composed(const std::string& text) { return normalised(text, G_NORMALIZE_NFC); }

fs::path existing_spelling(const fs::path& path) {
  if (is_ascii(path) || is_there(path)) return path;
  fs::path found;
  for (const fs::path& name : path) {  // a folder and its files may differ in form
    const fs::path spellings[] = {found / name, found / composed(name),
                                  found / normalised(name, G_NORMALIZE_NFD)};
    const fs::path* existing = std::ranges::find_if(spellings, is_there);
    if (existing == std::end(spellings)) return path;
    found = *existing;
  }
  return found;
}

}  // namespace anfe
