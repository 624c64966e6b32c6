#include "anfe/scrape/pages.hpp"
#include "anfe/scrape/robots.hpp"
#include "fixture.hpp"

namespace anfe::test {
namespace {

bool allows_training(const std::string& text, const std::string& target = "/a") {
  return scrape::parse_robots(text, "anfe").allows_training(target);
}

TEST(ContentSignals, RefuseTrainingInEachSpelling) {
  for (const char* text : {"User-Agent: *\nContent-signal: search=yes,ai-train=no\nAllow: /",
                           "User-agent: anfe\nCONTENT-SIGNAL: AI-Train = No # reserved",
                           "Content-Signal: ai-train=no", "User-agent: *\nContent-Usage: train-ai=n",
                           "User-agent: *\nContent-Signal: ai-train=no\nUser-agent: anfe\nAllow: /"})
    EXPECT_FALSE(allows_training(text)) << text;
}

TEST(ContentSignals, ForOtherUsesAgentsOrPathsDoNot) {
  for (const char* text :
       {"User-agent: *\nContent-Signal: search=no, ai-train=yes, ai-input=no",
        "# Content-Signal: ai-train=no",
        "User-agent: other\nContent-Signal: ai-train=no\nUser-agent: *\nAllow: /",
        "User-agent: *\nContent-Signal: ai-train=no\nUser-agent: anfe\nContent-Signal: ai-train=yes",
        "User-agent: *\nContent-Signal: /blog/ ai-train=no"})
    EXPECT_TRUE(allows_training(text)) << text;
  EXPECT_FALSE(allows_training("User-agent: *\nContent-Signal: /blog/ ai-train=no", "/blog/a"));
}

TEST_F(Scrape, ASignalAgainstTrainingIsARefusal) {
  add_actors(1);
  wiki.serve("/robots.txt", {{.body = "User-Agent: *\nContent-Signal: search=yes, ai-train=no\nAllow: /\n"}});
  expect_failure(command(), 3, "ai-train=no");
  EXPECT_THAT(wiki.requests(), ElementsAre("/robots.txt"));
}

std::string figure(const std::string& attributes, const std::string& image) {
  return fmt::format(R"(<figure {}><a href="/File:A.jpg" class="mw-file-description"><img src="{}" )"
                     R"(class="mw-file-element"></a><figcaption></figcaption></figure>)",
                     attributes, image);
}

TEST(Figures, ThePhotoIsTheFirstFramedOneOnTheRight) {
  const std::string others = figure(R"(class="mw-halign-left" typeof="mw:File/Thumb")", "/left.jpg") +
                             figure(R"(class="mw-halign-right" typeof="mw:File")", "/flag.png");
  for (const char* attributes : {R"(class="mw-default-size" typeof="mw:File/Thumb")",
                                 R"(class="mw-halign-right" typeof="mw:File/Frame")", ""}) {
    const std::string content = others + figure(attributes, "/first.jpg") + figure("", "/second.jpg");
    EXPECT_EQ(scrape::parse_page(wiki_html("Actor 1", content)).image, "/first.jpg") << attributes;
  }
}

TEST_F(Scrape, FailsIfNoPageHasAPhotoAndLooksAgainNextTime) {
  add_actors(2);
  for (const char* name : {"Actor 1", "Actor 2"})
    wiki.serve_once(page_target(name), {.body = wiki_html(name, "<picture></picture>")});
  expect_failure(command(), 1, "found no photo on any person's page");
  must(command());
  EXPECT_EQ(rows().size(), 2U);
}

TEST_F(Scrape, KeepsACorrectedManifest) {
  add_actors(1);
  must(command() + " && " + command());
  EXPECT_EQ(must("ls out").out, "manifest.csv\nplayers\n");
  must("sed -i s/,male,/,female,/ out/manifest.csv; " + command());
  EXPECT_THAT(must("cat out/manifest.edited-*.csv").out, HasSubstr(",female,"));
}

TEST_F(Scrape, LeavesAnImageOfTheUsersAsItIs) {
  add_actors(1);
  write("out/players/Actor_1.jpg", "mine");
  must(command());
  EXPECT_EQ(read("out/players/Actor_1.jpg"), "mine");
  EXPECT_THAT(people(), ElementsAre("Actor 1"));
}

}  // namespace
}  // namespace anfe::test
