#include "anfe/net/address.hpp"
#include "anfe/net/http.hpp"
#include "anfe/net/url.hpp"
#include "support/commands.hpp"
#include "support/wiki.hpp"

namespace anfe::test {
namespace {

std::string resolved(const std::string& link) {
  const auto url = Url::parse("https://example.org/wiki/Page?a=1")->resolve(link);
  return url ? url->text() : "nothing";
}

TEST(Url, HasOneSpellingOfItsOrigin) {
  EXPECT_EQ(Url::parse("HTTP://Example.ORG:80")->text(), "http://example.org/");
  EXPECT_EQ(Url::parse("https://example.org:80/a?b#c")->origin(), "https://example.org:80");
  EXPECT_EQ(Url::parse("https://example.org:80/a?b#c")->target(), "/a?b");
}

TEST(Url, ResolvesLinks) {
  EXPECT_EQ(resolved("/Title:_Part%27s"), "https://example.org/Title:_Part%27s");
  EXPECT_EQ(resolved("../../../Other"), "https://example.org/Other");
  EXPECT_EQ(resolved("//images.example.org/a b\xC3\xA9.jpg"), "https://images.example.org/a%20b%C3%A9.jpg");
  EXPECT_EQ(resolved("#top"), "https://example.org/wiki/Page?a=1");
  EXPECT_EQ(resolved("/a\r\nHeader: 1"), "https://example.org/a%0D%0AHeader:%201");
}

TEST(Url, IsOnlyEverAWebAddress) {
  for (const char* link : {"file:///a.jpg", "ftp://example.org/", "http://name@example.org/", "http://[bad/"})
    EXPECT_EQ(resolved(link), "nothing") << link;
  EXPECT_EQ(resolved(std::string(max_url_bytes, 'a')), "nothing");
  EXPECT_FALSE(Url::parse(""));
  EXPECT_FALSE(Url::parse("example.org"));
}

TEST(Url, DecodesItsQuery) {
  const Url url = *Url::parse("http://example.org/?titles=no&title=A+B%26C");
  EXPECT_EQ(url.query_field("title"), "A B&C");
  EXPECT_EQ(url.query_field("page"), std::nullopt);
  EXPECT_EQ(percent_decode("100%25 %zz %4"), "100% %zz %4");
}

TEST(Address, PrivateRangesAreNotPublic) {
  for (const char* address : {"0.0.0.0",       "10.1.2.3",         "100.64.0.0",      "100.127.255.255",
                              "127.9.9.9",     "169.254.1.1",      "172.16.0.0",      "172.31.255.255",
                              "192.168.0.1",   "224.0.0.1",        "255.255.255.255", "::",
                              "::1",           "fe80::1",          "fe80::1%1",       "fd00::1",
                              "ff02::1",       "::ffff:127.0.0.1", "::10.0.0.1",      "64:ff9b::10.0.0.1",
                              "2002:7f00:1::", "2001::1",          "localhost",       ""})
    EXPECT_FALSE(is_public_address(address)) << address;
}

TEST(Address, TheirNeighboursArePublic) {
  for (const char* address :
       {"9.255.255.255", "11.0.0.0", "100.128.0.0", "172.15.255.255", "172.32.0.0", "223.255.255.255",
        "2001:200::", "2600::", "::ffff:11.0.0.0", "64:ff9b::11.0.0.0"})
    EXPECT_TRUE(is_public_address(address)) << address;
}

TEST(Http, APublicOnlyRequestNeverReachesLoopback) {
  FakeWiki server;
  HttpClient client;
  ASSERT_EQ(client.get({.url = server.url() + "/open", .max_bytes = 100}).status, 404);
  const std::string port = server.url().substr(server.url().rfind(':'));
  for (const std::string host :
       {"http://127.0.0.1", "http://localhost", "http://2130706433", "http://0x7f.1"})
    EXPECT_THROW(client.get({.url = host + port + "/guarded", .public_only = true}), PrivateAddress) << host;
  EXPECT_EQ(server.count("/guarded"), 0);
}

TEST(Http, ALongOrCutBodyIsAnError) {
  FakeWiki server;
  server.serve("/whole", {{.body = "12345"}});
  server.serve("/cut", {{.body = "12345", .cut_short = true}});
  HttpClient client;
  EXPECT_EQ(client.get({.url = server.url() + "/whole", .max_bytes = 5}).body, "12345");
  EXPECT_THROW(client.get({.url = server.url() + "/whole", .max_bytes = 4}), TooLarge);
  EXPECT_THROW(client.get({.url = server.url() + "/cut", .max_bytes = 5}), NetworkError);
}

TEST(Http, RetryAfterIsSecondsOrADate) {
  const auto wait = [](const std::string& value) {
    return HttpResponse{.headers = {{"retry-after", value}, {"date", "Wed, 01 Jan 2025 10:00:00 GMT"}}}
        .retry_after();
  };
  EXPECT_EQ(wait("120"), 120);
  EXPECT_EQ(wait("Wed, 01 Jan 2025 10:01:30 GMT"), 90);
  EXPECT_EQ(wait("Wed, 01 Jan 2025 09:00:00 GMT"), 0);
  EXPECT_EQ(wait("soon"), std::nullopt);
  EXPECT_EQ(HttpResponse().retry_after(), std::nullopt);
}

}  // namespace
}  // namespace anfe::test
