#include "anfe/net/http.hpp"

#include <curl/curl.h>
#include <netdb.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "anfe/base/interrupt.hpp"
#include "anfe/base/locations.hpp"
#include "anfe/base/text.hpp"
#include "anfe/net/address.hpp"

namespace anfe {
namespace {

struct Transfer {
  CURL* curl;
  const HttpRequest& request;
  HttpResponse response;       // its status is 0 until the body starts
  bool stopped = false;        // by `on_body`
  std::exception_ptr failure;  // which must not pass through libcurl
  bool met_public_address = false;
  std::string private_address;

  void read_head() {
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response.status);
    for (curl_header* header = nullptr; (header = curl_easy_nextheader(curl, CURLH_HEADER, -1, header));) {
      response.headers[lower_case(header->name)] = header->value;
    }
  }

  void take(std::string_view piece) {
    if (response.status == 0) read_head();
    if (request.on_body) {
      stopped = !request.on_body(response, piece);
      return;
    }
    if (response.body.size() + piece.size() > request.max_bytes)
      throw TooLarge("{}: longer than the limit of {}", request.url, size_in_words(request.max_bytes));
    response.body += piece;
  }
};

std::size_t receive(char* data, std::size_t /*one*/, std::size_t size, void* user) {
  auto& transfer = *static_cast<Transfer*>(user);
  try {
    transfer.take({data, size});
  } catch (...) {
    transfer.failure = std::current_exception();
  }
  return transfer.failure || transfer.stopped ? CURL_WRITEFUNC_ERROR : size;
}

bool means_unreachable(CURLcode outcome, CURL* curl) {
  long status = 0, proxy_status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  curl_easy_getinfo(curl, CURLINFO_HTTP_CONNECTCODE, &proxy_status);
  switch (outcome) {
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_CONNECT:
    case CURLE_PROXY:
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_URL_MALFORMAT:
      return true;
    case CURLE_OPERATION_TIMEDOUT:
      return status == 0 || status / 100 == 3;  // after a redirect, it is the next host that is silent
    default:
      return proxy_status >= 400;
  }
}

int abort_on_interrupt(void* /*user*/, curl_off_t /*a*/, curl_off_t /*b*/, curl_off_t /*c*/,
                       curl_off_t /*d*/) {
  return interrupt_requested() ? 1 : 0;
}

/// libcurl calls this with each address that it is about to connect to.
curl_socket_t open_public_socket(void* user, curlsocktype /*purpose*/, curl_sockaddr* peer) {
  auto& transfer = *static_cast<Transfer*>(user);
  std::array<char, NI_MAXHOST> address{};
  getnameinfo(&peer->addr, peer->addrlen, address.data(), address.size(), nullptr, 0, NI_NUMERICHOST);
  if (!is_public_address(address.data())) {
    transfer.private_address = address.data();
    return CURL_SOCKET_BAD;
  }
  transfer.met_public_address = true;
  return socket(peer->family, peer->socktype, peer->protocol);
}

/// The `curl` program reads these variables, but the library does not.
void use_certificates_of_environment(CURL* curl) {
  for (const char* name : {"SSL_CERT_FILE", "CURL_CA_BUNDLE"}) {
    const std::string file = environment_variable(name);
    if (!file.empty()) curl_easy_setopt(curl, CURLOPT_CAINFO, file.c_str());
  }
}

CURL* new_handle() {
  CURL* curl = curl_easy_init();
  if (!curl) throw Error("cannot start libcurl");
  use_certificates_of_environment(curl);
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "anfe/" ANFE_VERSION " (face research toolkit)");
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 10L);
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(curl, CURLOPT_QUICK_EXIT, 1L);  // or a time-out would still wait for a hanging look-up
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, abort_on_interrupt);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  return curl;
}

}  // namespace

std::string HttpResponse::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

std::optional<double> HttpResponse::retry_after() const {
  const std::string value = header("retry-after");
  if (const auto seconds = parse_number(value)) return std::max(0.0, *seconds);
  const std::time_t then = curl_getdate(value.c_str(), nullptr);
  if (then < 0) return std::nullopt;
  // The server's own clock, if it tells it: ours may differ.
  const std::time_t sent = curl_getdate(header("date").c_str(), nullptr);
  return std::max(0.0, std::difftime(then, sent < 0 ? std::time(nullptr) : sent));
}

HttpClient::HttpClient()
    : handle_(new_handle(), curl_easy_cleanup), public_handle_(new_handle(), curl_easy_cleanup) {
  curl_easy_setopt(public_handle_.get(), CURLOPT_PROXY, "");
  curl_easy_setopt(public_handle_.get(), CURLOPT_OPENSOCKETFUNCTION, open_public_socket);
}

HttpResponse HttpClient::get(const HttpRequest& request) {
  CURL* curl = request.public_only ? public_handle_.get() : handle_.get();
  Transfer transfer{curl, request};
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(nullptr, curl_slist_free_all);
  for (const std::string& header : request.headers)
    headers.reset(curl_slist_append(headers.release(), header.c_str()));
  std::array<char, CURL_ERROR_SIZE> detail{};
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, request.follow_redirects ? 1L : 0L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, static_cast<long>(request.time_limit.count()));
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, static_cast<long>(request.connect_limit.count()));
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, static_cast<long>(request.stall_limit.count()));
  curl_easy_setopt(curl, CURLOPT_CONNECT_ONLY, request.connect_only ? 1L : 0L);
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_OPENSOCKETDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail.data());
  const CURLcode outcome = curl_easy_perform(curl);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, nullptr);

  if (transfer.failure) std::rethrow_exception(transfer.failure);
  if (outcome == CURLE_OK || transfer.stopped) {
    if (transfer.response.status == 0) transfer.read_head();
    return std::move(transfer.response);
  }
  stop_if_interrupted();
  if (!transfer.met_public_address && !transfer.private_address.empty())
    throw PrivateAddress("{}: {} is not a public address", request.url, transfer.private_address);
  const char* cause = detail[0] ? detail.data() : curl_easy_strerror(outcome);
  if (means_unreachable(outcome, curl)) throw Unreachable("{}: {}", request.url, cause);
  throw NetworkError("{}: {}", request.url, cause);
}

}  // namespace anfe
