#include "anfe/scrape/robots.hpp"

#include <fnmatch.h>
#include <gtest/gtest.h>

#include <random>

namespace anfe::scrape {
namespace {

bool allows(const std::string& rules, const std::string& target) {
  return parse_robots("User-agent: *\n" + rules, "anfe").allows(target);
}

TEST(Robots, TheLongestRuleWinsAndAllowWinsATie) {
  EXPECT_TRUE(allows("Allow: /a/b\nDisallow: /a", "/a/b/c"));
  EXPECT_FALSE(allows("Allow: /a\nDisallow: /a/b", "/a/b/c"));
  EXPECT_TRUE(allows("Disallow: /a\nAllow: /a", "/a"));
  EXPECT_TRUE(allows("Allow: /a\nDisallow: /a", "/a"));
  EXPECT_TRUE(allows("Disallow:", "/a"));
  EXPECT_TRUE(allows("Disallow: /A", "/a"));
  EXPECT_TRUE(allows("Disallow: /", "/robots.txt"));
}

TEST(Robots, ComparesEncodedAndPlainCharacters) {
  EXPECT_FALSE(allows("Disallow: /Category%3aA", "/Category:Actors"));
  EXPECT_FALSE(allows("Disallow: /\xC3\xA9", "/%c3%A9"));
  EXPECT_FALSE(allows("Disallow: /a%2Ab$c", "/a*b$c"));
  EXPECT_TRUE(allows("Disallow: /a%2A", "/ab"));
  EXPECT_TRUE(allows("Disallow: /*?", "/Why%3F"));
}

TEST(Robots, OurGroupsAreJoinedAndReplaceTheGeneralOne) {
  const std::string text =
      "\xEF\xBB\xBFUSER-AGENT: other\r\nuser-agent: ANFE/1 # us\r\n\r\nDisallow: /a # note\rCrawl-delay: "
      "2.5\n"
      "User-agent: *\nDisallow: /b\nCrawl-delay: 9\n"
      "User-agent: anfe-images\nDisallow: /c\n"
      "User-agent: anfe\nSitemap: /map\nDisallow: /d\n";
  const Robots ours = parse_robots(text, "anfe"), theirs = parse_robots(text, "third");
  EXPECT_FALSE(ours.allows("/a") || ours.allows("/d"));
  EXPECT_TRUE(ours.allows("/b") && ours.allows("/c"));
  EXPECT_EQ(ours.crawl_delay, 2.5);
  EXPECT_TRUE(theirs.allows("/a") && !theirs.allows("/b"));
  EXPECT_EQ(theirs.crawl_delay, 9);
  EXPECT_TRUE(parse_robots("Disallow: /", "anfe").allows("/a"));
}

TEST(Robots, ALineAcrossTheSizeLimitIsDroppedWhole) {
  const std::string padding(max_robots_bytes - 34, '\n');  // leaves room for "Allow: /" and no more
  EXPECT_FALSE(allows("Disallow: /\n" + padding + "Allow: /open", "/other"));
}

TEST(Robots, ManyWildcardsNeedNoBacktracking) {
  std::string pattern = "/";
  for (int i = 0; i < 1000; ++i) pattern += "*a";
  EXPECT_TRUE(allows("Disallow: " + pattern + "*b", "/" + std::string(3000, 'a')));
}

TEST(Robots, WildcardsAgreeWithTheShells) {
  std::mt19937 random(1);
  const auto text = [&](std::string_view alphabet) {
    std::string made = "/";
    for (std::size_t left = random() % 8; left > 0; --left) made += alphabet[random() % alphabet.size()];
    return made;
  };
  for (int trial = 0; trial < 20'000; ++trial) {
    const std::string pattern = text("ab/**"), target = text("ab/");
    const bool anchored = trial % 2 == 0;
    const bool matches = fnmatch((pattern + (anchored ? "" : "*")).c_str(), target.c_str(), 0) == 0;
    ASSERT_EQ(allows("Disallow: " + pattern + (anchored ? "$" : ""), target), !matches)
        << pattern << ' ' << target;
  }
}

}  // namespace
}  // namespace anfe::scrape
