#include "anfe/net/http.hpp"

#include <curl/curl.h>

#include <array>

#include "anfe/base/interrupt.hpp"
#include "anfe/base/locations.hpp"
#include "anfe/base/text.hpp"

namespace anfe {
namespace {

struct Transfer {
  const HttpRequest& request;
  std::string body;
  bool too_large = false;
};

std::size_t receive(char* data, std::size_t /*one*/, std::size_t size, void* user) {
  auto& transfer = *static_cast<Transfer*>(user);
  transfer.too_large = transfer.body.size() + size > transfer.request.max_bytes;
  if (transfer.too_large) return CURL_WRITEFUNC_ERROR;
  transfer.body.append(data, size);
  if (transfer.request.on_bytes) transfer.request.on_bytes(size);
  return size;
}

int abort_on_interrupt(void* /*user*/, curl_off_t /*a*/, curl_off_t /*b*/, curl_off_t /*c*/,
                       curl_off_t /*d*/) {
  return interrupt_requested() ? 1 : 0;
}

/// The `curl` program reads these variables, but the library does not.
void use_certificates_of_environment(CURL* curl) {
  for (const char* name : {"SSL_CERT_FILE", "CURL_CA_BUNDLE"}) {
    const std::string file = environment_variable(name);
    if (!file.empty()) curl_easy_setopt(curl, CURLOPT_CAINFO, file.c_str());
  }
}

}  // namespace

HttpClient::HttpClient() : handle_(curl_easy_init(), curl_easy_cleanup) {
  CURL* curl = handle_.get();
  if (!curl) throw Error("cannot start libcurl");
  use_certificates_of_environment(curl);
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "anfe/" ANFE_VERSION " (face research toolkit)");
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 10L);
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 30L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, 120L);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, abort_on_interrupt);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
}

HttpResponse HttpClient::get(const HttpRequest& request) {
  CURL* curl = handle_.get();
  Transfer transfer{request};
  std::array<char, CURL_ERROR_SIZE> detail{};
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, request.follow_redirects ? 1L : 0L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, static_cast<long>(request.time_limit.count()));
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail.data());
  const CURLcode outcome = curl_easy_perform(curl);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, nullptr);

  if (outcome != CURLE_OK) stop_if_interrupted();
  if (transfer.too_large)
    throw TooLarge("{}: longer than the limit of {}", request.url, size_in_words(request.max_bytes));
  if (outcome != CURLE_OK) {
    throw NetworkError("{}: {}", request.url, detail[0] ? detail.data() : curl_easy_strerror(outcome));
  }
  HttpResponse response{.body = std::move(transfer.body)};
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response.status);
  for (curl_header* header = nullptr; (header = curl_easy_nextheader(curl, CURLH_HEADER, -1, header));) {
    response.headers[lower_case(header->name)] = header->value;
  }
  return response;
}

}  // namespace anfe
