#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "anfe/base/error.hpp"

namespace anfe {

/// No complete response came: the host was not found, the connection dropped, or time ran out.
class NetworkError : public Error {
 public:
  using Error::Error;
};

struct HttpRequest {
  std::string url;  ///< http or https; any other scheme is refused
  bool follow_redirects = false;
  std::uint64_t max_bytes = 0;                ///< a longer body throws `TooLarge`
  std::chrono::seconds time_limit{0};         ///< 0: none, but a stalled transfer still ends
  std::function<void(std::size_t)> on_bytes;  ///< told the size of each piece that arrives
};

struct HttpResponse {
  long status = 0;
  std::map<std::string, std::string> headers;  ///< names in lower case
  std::string body;
};

/// Makes one request at a time, and keeps connections open between them.
class HttpClient {
 public:
  HttpClient();

  HttpResponse get(const HttpRequest& request);

 private:
  std::unique_ptr<void, void (*)(void*)> handle_;
};

}  // namespace anfe
