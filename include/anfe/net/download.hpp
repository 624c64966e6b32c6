#pragma once

#include "anfe/net/http.hpp"

namespace anfe {

/// The bytes from `begin` up to, but without, `end`.
struct ByteRange {
  static constexpr std::uint64_t end_of_file = UINT64_MAX;

  std::uint64_t begin = 0;
  std::uint64_t end = end_of_file;
};

using ByteSink = std::function<void(std::string_view)>;

struct DownloadOptions {
  std::string token;                     ///< for the URL's own host; it does not follow redirects to others
  std::uint64_t expected_bytes = 0;      ///< tells a cut body from a whole one where no length is sent
  std::chrono::seconds stall_limit{10};  ///< the longest silence of a server
  double first_wait = 0.5;               ///< seconds before the first retry
};

/// One file on a web server. A server that answers gets patience: retries that obey `Retry-After`, and go
/// on where the body was cut. One that cannot be reached gets none, and is not tried again for some minutes.
class Download {
 public:
  Download(std::string url, DownloadOptions options);

  /// Gives each byte of the range to `sink` once, in order, also if the server knows no range requests.
  void read(ByteRange range, const ByteSink& sink);

  /// Throws `Unreachable` unless a connection can be made. Nothing is requested.
  void check_reachable();

 private:
  struct Setback {
    std::string problem;
    double asked_wait = 0;
  };

  HttpRequest request() const;
  std::optional<Setback> attempt(ByteRange& left, const ByteSink& sink);
  std::optional<Setback> judge(const HttpResponse& response, ByteRange left) const;
  [[noreturn]] void give_up_on_host(const Unreachable& failure) const;

  std::string url_;
  std::string host_;
  DownloadOptions options_;
  HttpClient client_;
  bool answered_ = false;
};

}  // namespace anfe
