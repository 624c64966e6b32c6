#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "anfe/base/error.hpp"

namespace anfe {

/// No complete response came: the host was not found, the connection dropped, or time ran out.
class NetworkError : public Error {
 public:
  using Error::Error;
};

/// A `public_only` request named a host that has no public address. No connection was tried.
class PrivateAddress : public Error {
 public:
  using Error::Error;
};

struct HttpRequest {
  std::string url;  ///< http or https; any other scheme is refused
  bool follow_redirects = false;
  std::uint64_t max_bytes = 0;                ///< a longer body throws `TooLarge`
  std::chrono::seconds time_limit{0};         ///< 0: none, but a stalled transfer still ends
  std::function<void(std::size_t)> on_bytes;  ///< told the size of each piece that arrives

  /// For URLs from strangers: connects to public addresses alone, whatever DNS answers. It uses no
  /// proxy, since a proxy would look the name up out of sight.
  bool public_only = false;
};

struct HttpResponse {
  long status = 0;
  std::map<std::string, std::string> headers;  ///< names in lower case
  std::string body;

  /// Empty if it was not sent. `name` is in lower case.
  std::string header(const std::string& name) const;

  /// The seconds that `Retry-After` asks for, as a number or as a date.
  std::optional<double> retry_after() const;
};

/// Makes one request at a time, and keeps connections open between them.
class HttpClient {
 public:
  HttpClient();

  HttpResponse get(const HttpRequest& request);

 private:
  using Handle = std::unique_ptr<void, void (*)(void*)>;

  Handle handle_;
  Handle public_handle_;  // its own connections, so that an unchecked one is never reused
};

}  // namespace anfe
