#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "anfe/base/error.hpp"

namespace anfe {

/// No complete response came: the host was not found, the connection dropped, or time ran out.
/// The message starts with the URL.
class NetworkError : public Error {
 public:
  using Error::Error;
};

/// Not even the start of a response came: the name is unknown, or the host refuses, is silent or cannot
/// prove who it is.
class Unreachable : public NetworkError {
 public:
  using NetworkError::NetworkError;
};

/// A `public_only` request named a host that has no public address. No connection was tried.
class PrivateAddress : public Error {
 public:
  using Error::Error;
};

struct HttpResponse;

struct HttpRequest {
  std::string url;                   ///< http or https; any other scheme is refused
  std::vector<std::string> headers;  ///< as "Name: value". `Authorization` is not redirected to other hosts.
  bool follow_redirects = false;
  std::uint64_t max_bytes = 0;             ///< a longer body throws `TooLarge`
  std::chrono::seconds time_limit{0};      ///< 0: none
  std::chrono::seconds connect_limit{30};  ///< for the name's look-up, the connection and TLS together
  std::chrono::seconds stall_limit{120};   ///< the longest time in which nothing arrives
  bool connect_only = false;               ///< sends nothing, and gives the status 0

  /// Takes the body piece by piece, in place of the response and without a limit. False ends the transfer.
  std::function<bool(const HttpResponse& head, std::string_view piece)> on_body;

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
