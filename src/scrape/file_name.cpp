#include "anfe/scrape/file_name.hpp"

namespace anfe::scrape {

std::string safe_name(std::string_view text) {
  std::string name;
  for (const char c : text) {
    if (name.size() == max_name_bytes) break;
    if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9')) {
      name += c;
    } else if (!name.empty()) {
      const char kept = c == '-' || c == '(' || c == ')' ? c : '_';
      if (kept != '_' || name.back() != '_') name += kept;
    }
  }
  if (name.ends_with('_')) name.pop_back();
  return name.empty() ? "untitled" : name;
}

std::string image_extension(std::string_view bytes) {
  struct Signature {
    std::size_t offset;
    std::string_view bytes;
    const char* extension;
  };
  constexpr Signature signatures[] = {{0, "\xFF\xD8\xFF", ".jpg"}, {0, "\x89PNG\r\n\x1A\n", ".png"},
                                      {0, "GIF87a", ".gif"},       {0, "GIF89a", ".gif"},
                                      {8, "WEBPVP8", ".webp"},     {4, "ftypavif", ".avif"}};
  for (const Signature& signature : signatures) {
    if (bytes.size() > signature.offset && bytes.substr(signature.offset).starts_with(signature.bytes))
      return signature.extension;
  }
  return "";
}

}  // namespace anfe::scrape
