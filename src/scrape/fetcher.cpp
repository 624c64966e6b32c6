#include "fetcher.hpp"

#include <algorithm>
#include <cmath>

#include "anfe/base/notes.hpp"
#include "anfe/net/retry.hpp"
#include "anfe/scrape/file_name.hpp"

namespace anfe::scrape {
namespace {

using Cause = Unavailable::Cause;

constexpr int max_attempts = 4;
constexpr int max_redirects = 5;
constexpr int max_failures_in_a_row = 10;
constexpr double max_wait_seconds = 3600;
constexpr double robots_lifetime_seconds = 24 * 3600;

/// Good pages can hold these words too, so they count only in an error or outside the wiki.
bool is_challenge(const HttpResponse& response, Content content) {
  if (response.header("cf-mitigated") == "challenge") return true;
  const auto holds = [&](std::string_view words) { return response.body.find(words) != std::string::npos; };
  const bool is_wanted = holds("mw-content-text") || !image_extension(response.body).empty() ||
                         (content == Content::robots && !holds("<"));
  return (response.status >= 400 || !is_wanted) &&
         (holds("_cf_chl_opt") || holds("Just a moment") || holds("Attention Required!"));
}

bool is_redirect(const HttpResponse& response) {
  return response.status / 100 == 3 && !response.header("location").empty();
}

}  // namespace

Fetcher::Fetcher(Url site, const Options& options)
    : site_(std::move(site)), delay_(options.delay), timeout_(std::lround(std::ceil(options.timeout))) {}

Fetched Fetcher::get(const Url& url, Content content) {
  try {
    Fetched fetched = follow_redirects(url, content);
    if (is_site(url)) failures_in_a_row_ = 0;
    return fetched;
  } catch (const Unavailable& failure) {
    if (is_site(url) && failure.cause == Cause::passing && ++failures_in_a_row_ == max_failures_in_a_row)
      throw Error("{} requests in a row failed; try again later. The last: {}", failures_in_a_row_,
                  failure.what());
    throw;
  }
}

bool Fetcher::allows(const Url& url) {
  Host& host = hosts_[url.origin()];
  const bool is_fresh =
      host.robots_read_at && clock_.seconds() < *host.robots_read_at + robots_lifetime_seconds;
  if (!host.closed && !is_fresh) read_robots(url, host);
  if (host.closed) throw Unavailable(*host.closed);
  if (host.robots.allows_training(url.target())) return host.robots.allows(url.target());
  if (!host.robots.allows_training("/"))
    refused(url, Content::robots, "robots.txt's signal against training models (ai-train=no)");
  return false;
}

const Unavailable& Fetcher::give_up_on(const Url& url, std::string_view message) {
  return hosts_[url.origin()].closed.emplace(Cause::passing, "refused by another host", message);
}

void Fetcher::read_robots(const Url& url, Host& host) try {
  const HttpResponse response = follow_redirects(*url.resolve("/robots.txt"), Content::robots).response;
  host.robots = response.status / 100 == 2 ? parse_robots(response.body, "anfe") : Robots();
  host.robots_read_at = clock_.seconds();
  if (host.robots.crawl_delay > max_wait_seconds)
    refused(url, Content::robots,
            fmt::format("robots.txt asks for {} s between requests", host.robots.crawl_delay));
  if (host.robots.crawl_delay > delay_)
    note("{} asks for {} s between requests", url.origin(), host.robots.crawl_delay);
} catch (const Unavailable& failure) {
  if (is_site(url)) throw Error("nothing may be fetched while robots.txt cannot be read: {}", failure.what());
  host.closed.emplace(failure.cause == Cause::rule ? Cause::rule : Cause::passing, failure.reason,
                      failure.what());
}

Fetched Fetcher::follow_redirects(Url url, Content content) {
  for (int redirects = 0; redirects <= max_redirects; ++redirects) {
    if (content != Content::robots && !allows(url))
      throw Unavailable(Cause::rule, "forbidden by robots.txt", url.text() + ": robots.txt forbids it");
    HttpResponse response = get_with_retries(url, content);
    if (!is_redirect(response)) return {std::move(url), std::move(response)};
    std::optional<Url> next = url.resolve(response.header("location"));
    if (!next)
      throw Unavailable(Cause::lasting, "bad redirect", url.text() + ": redirects to no web address");
    url = std::move(*next);
  }
  throw Unavailable(Cause::lasting, "bad redirect", url.text() + ": too many redirects");
}

HttpResponse Fetcher::get_with_retries(const Url& url, Content content) {
  for (Backoff backoff(max_attempts, 2 * std::max(delay_, 0.01));;) {
    double asked = 0;
    std::string problem;
    try {
      HttpResponse response = get_once(url, content);
      const std::string status = fmt::format("HTTP {}", response.status);
      if (is_challenge(response, content)) refused(url, content, "a browser challenge");
      if ((response.status == 401 || response.status == 403) && content != Content::image)
        refused(url, content, status);
      if (!is_worth_retrying(response.status)) return response;

      asked = response.retry_after().value_or(0);
      if (asked > max_wait_seconds)
        refused(url, content, fmt::format("{}, to come back in {} s", status, asked));
      if (response.status == 429 && backoff.is_last_attempt())
        refused(url, content, status + " again and again");
      problem = url.text() + ": " + status;
    } catch (const NetworkError& error) {
      problem = error.what();
    }
    next_request_at_ = clock_.seconds() + backoff.after_failure(problem, asked);
    if (backoff.is_exhausted()) throw Unavailable(Cause::passing, "server or network failure", problem);
  }
}

HttpResponse Fetcher::get_once(const Url& url, Content content) {
  Host& host = hosts_[url.origin()];
  pause_for(std::max(next_request_at_, host.asked_at + host.robots.crawl_delay) - clock_.seconds());
  const auto start_pause = [&] {
    host.asked_at = clock_.seconds();
    next_request_at_ = host.asked_at + delay_;
  };
  ++requests_;
  try {
    HttpResponse response =
        client_.get({.url = url.text(),
                     .max_bytes = content == Content::image ? max_image_bytes : max_page_bytes,
                     .time_limit = timeout_,
                     .public_only = !is_site(url)});
    start_pause();
    return response;
  } catch (const PrivateAddress& error) {
    throw Unavailable(Cause::rule, "private address", error.what());
  } catch (const TooLarge& error) {
    start_pause();
    throw Unavailable(Cause::lasting, "too large", error.what());
  } catch (const NetworkError&) {
    start_pause();
    throw;
  }
}

void Fetcher::refused(const Url& url, Content content, std::string_view sign) {
  const std::string message = fmt::format("{}: refused with {}", url.text(), sign);
  if (is_site(url) || content == Content::page) throw Refused("{}", message);
  throw Unavailable(give_up_on(url, message));
}

}  // namespace anfe::scrape
