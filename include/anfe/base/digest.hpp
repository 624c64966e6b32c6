#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace anfe {

/// For bytes that come in pieces.
class Sha256 {
 public:
  Sha256();
  void add(std::string_view bytes);
  std::string finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

/// SHA-256, as 64 lower-case hexadecimal digits.
std::string sha256(std::string_view bytes);
std::string sha256_of_file(const std::filesystem::path& path);

/// The first 16 digits of SHA-256: enough to tell files and settings apart where nobody is attacking.
std::string short_digest(std::string_view bytes);

std::string to_hex(std::string_view bytes);
std::string to_base64(std::string_view bytes);

/// Throws if the text is not base64.
std::string from_base64(std::string_view text);

/// The bytes as a `data:` URL, so that a page needs no other file.
std::string data_url(std::string_view media_type, std::string_view bytes);

}  // namespace anfe
