#include "anfe/net/download.hpp"

#include <algorithm>
#include <mutex>

#include "anfe/base/progress.hpp"
#include "anfe/base/text.hpp"
#include "anfe/net/retry.hpp"
#include "anfe/net/url.hpp"

namespace anfe {
namespace {

constexpr int max_attempts = 6;             // in a row that bring no new byte
constexpr int max_unanswered_attempts = 3;  // at a server that takes the connection and drops it
constexpr double max_wait_seconds = 300;    // the hub's rate limits last that long
constexpr std::chrono::seconds first_connect_limit{4};

/// The hosts that this process has lately failed to reach, so that a second file does not wait again.
class UnreachableHosts {
 public:
  void add(const std::string& host, const std::string& message) {
    const std::scoped_lock lock(mutex_);
    failures_[host] = {message};
  }

  void throw_if_listed(const std::string& host) {
    constexpr double remembered_seconds = 300;
    const std::scoped_lock lock(mutex_);
    const auto found = failures_.find(host);
    if (found != failures_.end() && found->second.age.seconds() < remembered_seconds)
      throw Unreachable("{}", found->second.message);
  }

 private:
  struct Failure {
    std::string message;
    Stopwatch age;
  };

  std::mutex mutex_;
  std::map<std::string, Failure> failures_;
};

UnreachableHosts unreachable_hosts;

std::string host_of(const std::string& url) {
  const std::optional<Url> parsed = Url::parse(url);
  return parsed ? parsed->origin() : url;
}

bool has_content(const HttpResponse& response) { return response.status == 200 || response.status == 206; }

/// Where in the file the body starts. Nothing if a partial answer does not say.
std::optional<std::uint64_t> start_of_body(const HttpResponse& response) {
  if (response.status == 200) return 0;
  const std::string range = response.header("content-range");  // "bytes 100-199/500"
  const std::vector<std::string_view> words = split(range, " -");
  return words.size() > 1 ? parse_integer(words[1]) : std::nullopt;
}

}  // namespace

Download::Download(std::string url, DownloadOptions options)
    : url_(std::move(url)), host_(host_of(url_)), options_(std::move(options)) {}

void Download::read(ByteRange range, const ByteSink& sink) {
  const Backoff fresh(max_attempts, options_.first_wait);
  Backoff backoff = fresh;
  for (int attempts = 1; range.begin < range.end; ++attempts) {
    const std::uint64_t began_at = range.begin;
    const std::optional<Setback> setback = attempt(range, sink);
    if (!setback) return;
    if (!answered_ && attempts == max_unanswered_attempts) throw NetworkError("{}", setback->problem);
    if (range.begin > began_at) backoff = fresh;
    const double wait = backoff.after_failure(setback->problem, setback->asked_wait);
    if (backoff.is_exhausted()) throw NetworkError("{}, {} times in a row", setback->problem, max_attempts);
    pause_for(wait);
  }
}

void Download::check_reachable() {
  HttpRequest probe = request();
  probe.connect_only = true;
  unreachable_hosts.throw_if_listed(host_);
  try {
    client_.get(probe);
  } catch (const Unreachable& failure) {
    give_up_on_host(failure);
  }
}

HttpRequest Download::request() const {
  HttpRequest request{.url = url_, .follow_redirects = true, .stall_limit = options_.stall_limit};
  if (!answered_) request.connect_limit = first_connect_limit;
  if (!options_.token.empty()) request.headers.push_back("Authorization: Bearer " + options_.token);
  return request;
}

/// Makes one request, and moves `left` past what arrives. Gives nothing once all is there.
std::optional<Download::Setback> Download::attempt(ByteRange& left, const ByteSink& sink) {
  HttpRequest ranged = request();
  ranged.headers.emplace_back("Accept-Encoding: identity");  // ranges count the bytes as they are sent
  if (left.end != ByteRange::end_of_file) {
    ranged.headers.push_back(fmt::format("Range: bytes={}-{}", left.begin, left.end - 1));
  } else if (left.begin > 0) {
    ranged.headers.push_back(fmt::format("Range: bytes={}-", left.begin));
  }

  std::optional<std::uint64_t> position;  // in the file, of the next piece
  ranged.on_body = [&](const HttpResponse& head, std::string_view piece) {
    answered_ = true;
    if (!has_content(head)) return false;
    if (!position) position = start_of_body(head);
    if (!position || *position > left.begin) throw Error("{} sent other bytes than were asked for", url_);
    const std::uint64_t already_had = std::min<std::uint64_t>(left.begin - *position, piece.size());
    const std::string_view wanted = piece.substr(already_had, left.end - left.begin);
    sink(wanted);
    left.begin += wanted.size();
    *position += piece.size();
    return *position <= left.end;
  };

  if (!answered_) unreachable_hosts.throw_if_listed(host_);
  try {
    const HttpResponse response = client_.get(ranged);
    answered_ = true;
    return judge(response, left);
  } catch (const Unreachable& failure) {
    if (!answered_) give_up_on_host(failure);
    return Setback{failure.what()};
  } catch (const NetworkError& failure) {
    return Setback{failure.what()};
  }
}

std::optional<Download::Setback> Download::judge(const HttpResponse& response, ByteRange left) const {
  const bool is_open_ended = left.end == ByteRange::end_of_file;
  if (has_content(response)) {
    const bool is_whole =
        is_open_ended ? response.headers.contains("content-length") || left.begin >= options_.expected_bytes
                      : left.begin == left.end;
    return is_whole ? std::nullopt : std::optional(Setback{url_ + ": the answer ended early"});
  }
  constexpr long range_not_satisfiable = 416;
  if (response.status == range_not_satisfiable && is_open_ended) return std::nullopt;  // nothing was left

  const std::string problem = fmt::format("{} answered with HTTP status {}", url_, response.status);
  if (!is_worth_retrying(response.status)) throw Error("{}", problem);
  const double asked = response.retry_after().value_or(0);
  if (asked > max_wait_seconds) throw Error("{}, and asks for a wait of {:.0f} s", problem, asked);
  return Setback{problem, asked};
}

void Download::give_up_on_host(const Unreachable& failure) const {
  // Without the file's own address, the message serves every file of the host.
  std::string_view cause = failure.what();
  cause.remove_prefix(url_.size());
  const std::string message = fmt::format("{} cannot be reached{}", host_, cause);
  unreachable_hosts.add(host_, message);
  throw Unreachable("{}", message);
}

}  // namespace anfe
