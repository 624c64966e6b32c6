#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace anfe {

inline constexpr std::size_t max_url_bytes = 4'000;

/// An absolute http or https URL, as libcurl reads it, without its fragment.
class Url {
 public:
  /// Nothing for any other scheme, a URL with a user name, one that is too long, or text that is no URL.
  static std::optional<Url> parse(std::string_view text);

  /// Where a link on this page leads. Nothing in the same cases.
  std::optional<Url> resolve(std::string_view link) const;

  /// "https://example.org:8443": in lower case, and without the scheme's default port.
  const std::string& origin() const { return origin_; }

  /// "/path?query", percent-encoded.
  const std::string& target() const { return target_; }

  std::string text() const { return origin_ + target_; }
  std::string path() const { return target_.substr(0, target_.find('?')); }

  /// The decoded value of a field of the query.
  std::optional<std::string> query_field(std::string_view name) const;

 private:
  Url() = default;
  static std::optional<Url> combine(const std::string& base, std::string_view link);

  std::string origin_;
  std::string target_;
};

/// Turns each `%XX` into its byte. A `%` without two digits stays.
std::string percent_decode(std::string_view text);

}  // namespace anfe
