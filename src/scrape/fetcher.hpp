#pragma once

#include <map>
#include <optional>
#include <string>

#include "anfe/base/progress.hpp"
#include "anfe/net/http.hpp"
#include "anfe/scrape/robots.hpp"
#include "anfe/scrape/scrape.hpp"
#include "source.hpp"

namespace anfe::scrape {

enum class Content { page, image, robots };

struct Fetched {
  Url url;  ///< after redirects
  HttpResponse response;
};

/// Makes requests as a polite crawler does: by robots.txt, with pauses, and with few retries.
/// Only the site itself may have a private address.
class Fetcher {
 public:
  Fetcher(Url site, const Options& options);

  /// The last answer, which is no redirect, server error or refusal. Throws `Unavailable` where this URL
  /// cannot be had, `Refused` where the site turns the crawler away, and `Error` where it is out of order.
  Fetched get(const Url& url, Content content);

  /// Whether the host's robots.txt allows the URL. Throws as `get` does.
  bool allows(const Url& url);

  /// After another host than the site has refused: it gets no more requests, and its URLs fail with the
  /// result.
  const Unavailable& give_up_on(const Url& url, std::string_view message);

  std::size_t requests() const { return requests_; }

 private:
  struct Host {
    Robots robots;
    std::optional<double> robots_read_at;
    std::optional<Unavailable> closed;  ///< why nothing may be fetched there
    double asked_at = 0;
  };

  bool is_site(const Url& url) const { return url.origin() == site_.origin(); }
  void read_robots(const Url& url, Host& host);
  Fetched follow_redirects(Url url, Content content);
  HttpResponse get_with_retries(const Url& url, Content content);
  HttpResponse get_once(const Url& url, Content content);
  [[noreturn]] void refused(const Url& url, Content content, std::string_view sign);

  Url site_;
  double delay_;
  std::chrono::seconds timeout_;
  HttpClient client_;
  std::map<std::string, Host> hosts_;  // by origin
  Stopwatch clock_;
  double next_request_at_ = 0;
  std::size_t requests_ = 0;
  int failures_in_a_row_ = 0;
};

}  // namespace anfe::scrape
