#include "anfe/base/text.hpp"
#include "anfe/base/walk.hpp"
#include "fixture.hpp"

namespace anfe::test {
namespace {

TEST_F(Scrape, FollowsBothListsThroughTheirPages) {
  add_actors(7);
  add("Actress 1", Label::female, "March, 1985[1]");
  const Outcome outcome = must(command());
  EXPECT_EQ(outcome.out, "photos: 8\nposters: 0\ncast thumbnails: 0\nflagged for review: 0\n");
  EXPECT_THAT(outcome.err, HasSubstr("belong to their owners"));
  EXPECT_THAT(wiki.last_user_agent(), testing::StartsWith("anfe/"));
  EXPECT_THAT(repeats(), IsEmpty());

  const auto counts = count_labels(load_dataset({folder / "out"}).samples);
  EXPECT_EQ(counts.male, 7);
  EXPECT_EQ(counts.female, 1);
  Sample sample = row("players/Actress_1.jpg");
  EXPECT_EQ(sample.person, "Actress 1");
  EXPECT_EQ(sample.columns["birth_date"], "1985-03");
  EXPECT_EQ(sample.columns["kind"], "photo");
  EXPECT_EQ(sample.columns["url"], wiki.url() + image_target("Actress 1"));
  EXPECT_EQ(read(sample.path), fake_jpeg("Actress 1"));
}

TEST_F(Scrape, FillsThePapersThreeFolders) {
  wiki.add(
      {.name = "Actor 1", .label = Label::male, .photo = fake_jpeg("1"), .works = {"Drama 1", "Film: 2"}});
  add("Extra 1", Label::unknown);
  const std::map<std::string, std::string> cast = {{"Actor 1", fake_jpeg("a")}, {"Extra 1", fake_jpeg("e")}};
  wiki.add_work({"Drama 1", fake_jpeg("poster 1"), cast});
  wiki.add_work({"Film: 2", fake_jpeg("poster 2"), cast});
  EXPECT_EQ(must(command("--photos-only")).out,
            "photos: 1\nposters: 0\ncast thumbnails: 0\nflagged for review: 0\n");
  EXPECT_EQ(must(command()).out, "photos: 1\nposters: 2\ncast thumbnails: 4\nflagged for review: 2\n");
  EXPECT_THAT(repeats(), IsEmpty());

  Sample poster = row("movies_posters/Film_2/Film_2.jpg");
  EXPECT_EQ(poster.person, "");
  EXPECT_EQ(poster.label, Label::unknown);
  EXPECT_EQ(poster.columns["title"], "Film: 2");
  EXPECT_EQ(row("movies_players/Film_2/Actor_1.jpg").label, Label::male);
  EXPECT_EQ(row("movies_players/Drama_1/Extra_1.jpg").columns["flag"], "in neither list");
  EXPECT_EQ(load_dataset({folder / "out"}).samples.size(), 3);
}

TEST_F(Scrape, LeavesSomeoneInBothListsForReview) {
  wiki.add({.name = "Actor 1", .photo = fake_jpeg("1"), .in_both_lists = true});
  must(command());
  EXPECT_EQ(row("players/Actor_1.jpg").label, Label::unknown);
  EXPECT_EQ(row("players/Actor_1.jpg").columns["flag"], "in both lists");
}

TEST_F(Scrape, AsksForNoImageOfAMinor) {
  wiki.add({.name = "Actor 1", .label = Label::male, .photo = fake_jpeg("1"), .works = {"Drama 1"}});
  add("Child 1", Label::female, "May 1, " + years_ago(10));
  add("Child 2", Label::male, years_ago(18));
  add("Child 3", Label::unknown, years_ago(5));
  WikiWork work{"Drama 1", fake_jpeg("poster")};
  for (const char* name : {"Actor 1", "Child 1", "Child 2", "Child 3", "Child without a page"})
    work.cast[name] = fake_jpeg(name);
  wiki.add_work(work);
  EXPECT_THAT(must(command()).out, HasSubstr("skipped, under 18: 3\n"));
  EXPECT_THAT(people(), ElementsAre("Actor 1", "Actor 1"));
  EXPECT_THAT(wiki.requests(), Not(testing::Contains(testing::ContainsRegex("/images/.*Child"))));
}

TEST_F(Scrape, CanInsistOnABirthDate) {
  add("Actor 1", Label::male, "");
  EXPECT_THAT(must(command("--need-birth-date")).out, HasSubstr("skipped, no birth date: 1\n"));
  EXPECT_THAT(people(), IsEmpty());
  must(command());
  EXPECT_THAT(people(), ElementsAre("Actor 1"));
}

TEST_F(Scrape, KnowsACastMemberByThePageThatARedirectShows) {
  wiki.add({.name = "Actor 1", .label = Label::male, .works = {"Drama 1"}});
  wiki.serve("/Old_name", {{.body = person_html({.name = "Actor 1"}, "")}});
  wiki.add_work({"Drama 1", fake_jpeg("poster"), {{"Old name", fake_jpeg("thumbnail")}}});
  EXPECT_THAT(must(command()).out, HasSubstr("skipped, no image on the page: 1\n"));
  EXPECT_EQ(row("movies_players/Drama_1/Actor_1.jpg").label, Label::male);
}

TEST_F(Scrape, ALimitKeepsBothLabelsAndCountsEarlierRuns) {
  add_actors(5);
  add("Actress 1", Label::female);
  must(command("--limit 2"));
  must(command("--limit 2"));
  EXPECT_THAT(people(), ElementsAre("Actor 1", "Actress 1"));
  EXPECT_EQ(wiki.count("/Actor_2"), 0);
  must(command("--limit 4"));
  EXPECT_EQ(rows().size(), 4);
}

TEST_F(Scrape, HostileTitlesGiveSafeAndDistinctFiles) {
  const std::vector<std::string> names = {"../../up",
                                          "/root",
                                          "a/b",
                                          "a\\b",
                                          "a b",
                                          "A B",
                                          ".hidden",
                                          "...",
                                          "-rf",
                                          "=1+1",
                                          "line\nbreak",
                                          std::string("nul\0l", 5),
                                          "배우",
                                          "여배우",
                                          std::string(600, 'x'),
                                          std::string(601, 'x')};
  for (const std::string& name : names) {
    wiki.add({.name = name, .label = Label::male, .photo = fake_jpeg(name), .works = {"Drama " + name}});
    wiki.add_work({"Drama " + name, fake_jpeg("poster " + name), {{name, fake_jpeg("cast " + name)}}});
  }
  must(command());
  std::set<std::string> paths, digests;
  for (Sample& sample : rows()) {
    const std::string path = fs::relative(sample.path, folder / "out");
    EXPECT_THAT(path,
                testing::MatchesRegex("(players|movies_[a-z]+/[[:alnum:]][^/.]*)/[[:alnum:]][^/.]*\\.jpg"));
    paths.insert(lower_case(path));
    digests.insert(sample.columns["digest"]);
  }
  EXPECT_EQ(paths.size(), 3 * names.size());
  EXPECT_EQ(digests.size(), 3 * names.size());
  EXPECT_EQ(find_images(folder).size(), 3 * names.size());
  EXPECT_EQ(must("ls -A").out, "out\n");
}

TEST_F(Scrape, AListThatPagesInACircleEnds) {
  add_actors(1);
  const Reply list = {.body = wiki_html("List", "<div id=mw-pages><a href='?pagefrom=A'>next</a></div>")};
  wiki.serve("/Category:Actresses", {list});
  wiki.serve("/Category:Actresses?pagefrom=A", {list});
  must(command());
  EXPECT_EQ(wiki.count("/Category:Actresses?pagefrom=A"), 1);
}

TEST_F(Scrape, ExplainsWhatItCannotStartFrom) {
  expect_failure(command("--site file:///wiki"), 2, "--site takes an http or https URL");
  expect_failure(command("--limit 0"), 2, "--limit");
  expect_failure(command("--list a.json --saved a.html"), 2, "cannot be combined");
  EXPECT_FALSE(exists("out"));
  write("mine/manifest.csv", "path,label\n");
  expect_failure(command("-o mine"), 1, "mine/manifest.csv: was not written by anfe-scrape");
  expect_failure(command(), 1, "name nobody");
  wiki.serve("/Category:Actresses", {{.status = 404}});
  expect_failure(command("-o other"), 1, "cannot read a category list");
}

}  // namespace
}  // namespace anfe::test
