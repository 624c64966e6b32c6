#include "anfe/net/url.hpp"

#include <curl/curl.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "anfe/base/text.hpp"

namespace anfe {
namespace {

using CurlText = std::unique_ptr<char, decltype(&curl_free)>;

std::string part_of(CURLU* url, CURLUPart part, unsigned flags = 0) {
  char* text = nullptr;
  if (curl_url_get(url, part, &text, flags) != CURLUE_OK) return "";
  return CurlText(text, curl_free).get();
}

/// Browsers accept spaces and non-ASCII letters in a link, and encode them.
std::string encode_stray_bytes(std::string_view link) {
  std::string encoded;
  for (const char c : link) {
    const auto byte = static_cast<unsigned char>(c);
    encoded += byte <= ' ' || byte >= 0x7F ? fmt::format("%{:02X}", byte) : std::string(1, c);
  }
  return encoded;
}

}  // namespace

std::optional<Url> Url::parse(std::string_view text) { return combine("", text); }

std::optional<Url> Url::resolve(std::string_view link) const { return combine(text(), link); }

std::optional<Url> Url::combine(const std::string& base, std::string_view link) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> handle(curl_url(), curl_url_cleanup);
  for (const std::string& step : {base, encode_stray_bytes(trim(link.substr(0, link.find('#'))))}) {
    if (!step.empty() && curl_url_set(handle.get(), CURLUPART_URL, step.c_str(), 0) != CURLUE_OK)
      return std::nullopt;
  }
  const std::string scheme = part_of(handle.get(), CURLUPART_SCHEME);
  if (scheme != "http" && scheme != "https") return std::nullopt;
  if (!part_of(handle.get(), CURLUPART_USER).empty()) return std::nullopt;

  const std::string port = part_of(handle.get(), CURLUPART_PORT, CURLU_NO_DEFAULT_PORT);
  const std::string query = part_of(handle.get(), CURLUPART_QUERY);
  Url url;
  url.origin_ = scheme + "://" + encode_stray_bytes(lower_case(part_of(handle.get(), CURLUPART_HOST))) +
                (port.empty() ? "" : ":" + port);
  url.target_ = part_of(handle.get(), CURLUPART_PATH) + (query.empty() ? "" : "?" + query);
  if (url.text().size() > max_url_bytes) return std::nullopt;
  return url;
}

std::optional<std::string> Url::query_field(std::string_view name) const {
  const std::size_t start = target_.find('?');
  if (start == std::string::npos) return std::nullopt;
  for (const std::string_view field : split(std::string_view(target_).substr(start + 1), "&")) {
    if (!field.starts_with(name) || !field.substr(name.size()).starts_with('=')) continue;
    std::string value(field.substr(name.size() + 1));
    std::ranges::replace(value, '+', ' ');
    return percent_decode(value);
  }
  return std::nullopt;
}

std::string percent_decode(std::string_view text) {
  if (text.empty()) return "";
  int length = 0;
  const CurlText decoded(curl_easy_unescape(nullptr, text.data(), static_cast<int>(text.size()), &length),
                         curl_free);
  if (!decoded) throw std::bad_alloc();
  return {decoded.get(), static_cast<std::size_t>(length)};
}

}  // namespace anfe
