#include "fixture.hpp"

namespace anfe::test {
namespace {

Reply redirect_to(const std::string& url) { return {.status = 302, .headers = {{"Location", url}}}; }

TEST_F(Scrape, ObeysRobotsForPagesImagesAndRedirects) {
  add_actors(5);
  wiki.serve("/robots.txt", {redirect_to("/rules.txt")});
  wiki.serve("/rules.txt", {{.body = "User-agent: *\nDisallow: /Actor_1$\nDisallow: /closed\n"
                                     "Disallow: /images/thumb/*Actor_3\nDisallow: /images/a/ab/Actor_4\n"}});
  wiki.serve("/Actor_2", {redirect_to("/closed")});
  EXPECT_THAT(must(command()).out, HasSubstr("skipped, forbidden by robots.txt: 3\n"));
  EXPECT_THAT(people(), ElementsAre("Actor 4", "Actor 5"));
  EXPECT_EQ(wiki.requests().front(), "/robots.txt");
  EXPECT_EQ(wiki.count("/Actor_1") + wiki.count("/closed") + wiki.count(image_target("Actor 4")), 0);
  EXPECT_EQ(wiki.count(shown_image_target("Actor 3")) + wiki.count(image_target("Actor 3")), 0);
}

TEST_F(Scrape, SaysWhenRobotsCutsAListShort) {
  add_actors(4);
  wiki.serve("/robots.txt", {{.body = "User-agent: *\nDisallow: /index.php\nCrawl-delay: 0.01"}});
  const Outcome outcome = must(command());
  EXPECT_THAT(outcome.err, HasSubstr("the list of Actors is incomplete"));
  EXPECT_THAT(outcome.err, HasSubstr("asks for 0.01 s between requests"));
  EXPECT_EQ(rows().size(), 3);
}

TEST_F(Scrape, FetchesNothingWithoutLeaveFromRobots) {
  add_actors(1);
  wiki.serve("/robots.txt", {{.body = "User-agent: anfe\nDisallow: /"}});
  expect_failure(command(), 3, "robots.txt forbids it");
  wiki.serve("/robots.txt", {{.status = 403}});
  expect_failure(command(), 3, "HTTP 403");
  wiki.serve("/robots.txt", {{.status = 500}});
  expect_failure(command(), 1, "robots.txt cannot be read");
  wiki.serve("/robots.txt", {{.body = "User-agent: *", .cut_short = true}});
  expect_failure(command(), 1, "robots.txt cannot be read");
  EXPECT_THAT(wiki.requests(), testing::Each("/robots.txt"));
}

TEST_F(Scrape, WaitsAsRetryAfterAsks) {
  add_actors(1);
  wiki.serve_once("/Actor_1", {.status = 429, .headers = {{"Retry-After", "1"}}});
  EXPECT_THAT(must(command()).err, HasSubstr("HTTP 429; trying again in 1 s"));
  EXPECT_THAT(people(), ElementsAre("Actor 1"));
}

TEST_F(Scrape, RetriesAreBounded) {
  add_actors(1);
  wiki.serve("/Actor_1", {{.status = 429}});
  expect_failure(command(), 3, "HTTP 429 again and again");
  EXPECT_EQ(wiki.count("/Actor_1"), 4);
  wiki.serve("/Actor_1", {{.status = 503, .headers = {{"Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT"}}}});
  expect_failure(command(), 3, "to come back in");
  EXPECT_EQ(wiki.count("/Actor_1"), 5);
}

TEST_F(Scrape, ARefusalEndsTheRunAtOnceAndKeepsTheProgress) {
  add_actors(3);
  const std::vector<Reply> refusals = {{.status = 429, .headers = {{"cf-mitigated", "challenge"}}},
                                       {.status = 200, .headers = {{"CF-Mitigated", "challenge"}}},
                                       {.status = 503, .body = "<title>Just a moment...</title>"},
                                       {.status = 200, .body = "<script>window._cf_chl_opt = {}</script>"},
                                       {.status = 401},
                                       {.status = 403}};
  for (const Reply& refusal : refusals) {
    wiki.serve_once("/Actor_2", refusal);
    expect_failure(command(), 3, "local folder");
    EXPECT_THAT(people(), ElementsAre("Actor 1"));
  }
  EXPECT_EQ(wiki.count("/Actor_2"), refusals.size());
  EXPECT_EQ(wiki.count("/Actor_3"), 0);
  must(command());
  EXPECT_EQ(rows().size(), 3);
}

TEST_F(Scrape, AGoodPageMayQuoteAChallenge) {
  add("Just a moment", Label::male);
  must(command());
  EXPECT_THAT(people(), ElementsAre("Just a moment"));
}

TEST_F(Scrape, OneForbiddenImageFailsButSeveralAreARefusal) {
  add_actors(7);
  for (const std::string number : {"1", "3", "4", "5", "6", "7"}) {
    show("Actor " + number, image_target("Actor " + number));
    wiki.serve_once(image_target("Actor " + number), {.status = 403});
  }
  expect_failure(command(), 3, "refused 5 images in a row");
  EXPECT_THAT(people(), ElementsAre("Actor 2"));
  EXPECT_THAT(must(command()).out, HasSubstr("skipped, HTTP 403: 1\n"));
  EXPECT_EQ(rows().size(), 6);
}

TEST_F(Scrape, HtmlInPlaceOfAnImageIsAFailedImage) {
  add_actors(2);
  const Reply html = {.body = "<html>Gone</html>"};
  wiki.serve_once(image_target("Actor 1"), html);
  wiki.serve_once(shown_image_target("Actor 1"), html);
  wiki.serve_once(image_target("Actor 2"), html);
  for (int run = 0; run < 2; ++run) EXPECT_THAT(must(command()).out, HasSubstr("skipped, not an image: 1\n"));
  EXPECT_FALSE(exists("out/players/Actor_1.jpg"));
  EXPECT_EQ(row("players/Actor_2.jpg").columns["url"], wiki.url() + shown_image_target("Actor 2"));
  EXPECT_THAT(repeats(), IsEmpty());
  must(command("--retry-failed"));
  EXPECT_THAT(people(), ElementsAre("Actor 1", "Actor 2"));
}

TEST_F(Scrape, ADroppedConnectionLeavesNoHalfImage) {
  add_actors(2);
  const Reply cut = {.body = fake_jpeg(std::string(5000, 'x')), .cut_short = true};
  wiki.serve_once(image_target("Actor 1"), cut);
  for (int attempt = 0; attempt < 4; ++attempt) wiki.serve_once(image_target("Actor 2"), cut);
  EXPECT_THAT(must(command()).out, HasSubstr("skipped, server or network failure: 1\n"));
  EXPECT_EQ(read("out/players/Actor_1.jpg"), fake_jpeg("Actor 1"));
  EXPECT_FALSE(exists("out/players/Actor_2.jpg"));
  must(command());
  EXPECT_EQ(read("out/players/Actor_2.jpg"), fake_jpeg("Actor 2"));
}

TEST_F(Scrape, StopsWhenTheSiteIsOutOfOrder) {
  add_actors(11);
  for (int i = 1; i <= 10; ++i) wiki.serve("/Actor_" + std::to_string(i), {{.status = 500}});
  expect_failure(command(), 1, "10 requests in a row failed");
  EXPECT_EQ(wiki.count("/Actor_11"), 0);
}

TEST_F(Scrape, ResponsesAreLimitedInSizeAndTime) {
  add_actors(3);
  wiki.serve("/Actor_1", {{.body = std::string(4'000'001, ' ')}});
  wiki.serve("/Actor_2", {redirect_to("/Actor_2")});
  const auto stall = [this] { wait_until([this] { return wiki.count("/Actor_3") > 1; }); };
  wiki.serve_once("/Actor_3", {.before_sent = stall});
  EXPECT_THAT(must(command("--timeout 1")).out,
              HasSubstr("skipped, bad redirect: 1\nskipped, too large: 1\n"));
  EXPECT_THAT(people(), ElementsAre("Actor 3"));
}

TEST_F(Scrape, APageCannotPointAtLocalFilesOrOtherPrivateAddresses) {
  const FakeWiki other;
  write("private.jpg", fake_jpeg("private"));
  const std::string file = "file://" + (folder / "private.jpg").native();
  add_actors(6);
  show("Actor 1", file);
  show("Actor 2", other.url() + "/a.jpg");
  show("Actor 3", "http://localhost" + other.url().substr(other.url().rfind(':')) + "/a.jpg");
  show("Actor 4", "/to-other");
  show("Actor 5", "/to-file");
  wiki.serve("/to-other", {redirect_to(other.url() + "/a.jpg")});
  wiki.serve("/to-file", {redirect_to(file)});
  wiki.serve("/Actor_6", {redirect_to(other.url() + "/Actor_6")});
  EXPECT_THAT(must(command()).out,
              HasSubstr("bad redirect: 1\nskipped, not a web address: 1\nskipped, private address: 4\n"));
  EXPECT_THAT(rows(), IsEmpty());
  EXPECT_THAT(other.requests(), IsEmpty());
}

TEST_F(Scrape, AProxyIsNoWayToAPrivateAddress) {
  const FakeWiki proxy, other;
  add_actors(1);
  show("Actor 1", other.url() + "/a.jpg");
  must(command());
  // The pages are known now, so only the image is left to ask for.
  const std::string line = fmt::format(
      "env -u no_proxy -u NO_PROXY http_proxy={} anfe-scrape -o out --site {}", proxy.url(), wiki.url());
  EXPECT_THAT(must(line).out, HasSubstr("skipped, private address: 1\n"));
  EXPECT_THAT(proxy.requests(), IsEmpty());
  EXPECT_THAT(other.requests(), IsEmpty());
}

}  // namespace
}  // namespace anfe::test
