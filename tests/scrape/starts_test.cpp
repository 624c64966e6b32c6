#include "fixture.hpp"

namespace anfe::test {
namespace {

std::string record(const std::string& page, const std::string& image, const std::string& gender) {
  return fmt::format(R"({{"personel_name": "Actor", "folder_name": "Actor", "url": "{}", "img_scr": "{}", )"
                     R"("gender": "{}"}},)",
                     page, image, gender);
}

TEST_F(Scrape, StartsFromTheAuthorsList) {
  const FakeWiki listed_site;  // the list's URLs name this one, and --site takes its place
  std::string list;
  const auto list_person = [&](const std::string& name, const std::string& gender, const std::string& born) {
    add(name, Label::unknown, born);
    list += record(listed_site.url() + page_target(name), listed_site.url() + image_target(name), gender);
  };
  list_person("Actor (1979)", "M", "1979");
  list_person("Actor (1990)", "F", "1990");
  list_person("Actor 3", "M", "1990");
  list_person("Actor 3", "F", "1990");
  list_person("Child 1", "KF", "");
  list_person("Child 2", "M", "");
  list_person("Child 2", "KM", "");
  list_person("Child 3", "F", years_ago(12));
  wiki.serve("/second.png", {{.body = "\x89PNG\r\n\x1A\n"}});
  list += record(wiki.url() + "/Actor_(1979)", wiki.url() + "/second.png", "M");
  write("list.json", "[" + list + R"({"url": null}])");

  EXPECT_EQ(must(command("--list list.json")).out,
            "photos: 4\nposters: 0\ncast thumbnails: 0\nflagged for review: 1\n"
            "skipped, record without a page or an image: 1\nskipped, under 18: 3\n");
  EXPECT_THAT(people(), UnorderedElementsAre("Actor (1979)", "Actor (1979)", "Actor (1990)", "Actor 3"));
  EXPECT_EQ(row("players/Actor_(1990).jpg").label, Label::female);
  EXPECT_EQ(row("players/Actor_(1979).jpg").columns["birth_date"], "1979");
  EXPECT_THAT(wiki.requests(), Not(testing::Contains(testing::ContainsRegex("/images/.*Child|Category"))));
  EXPECT_THAT(listed_site.requests(), IsEmpty());
}

TEST_F(Scrape, NamesABadList) {
  expect_failure(command("--list list.json"), 1, "list.json: No such file");
  write("list.json", "{}");
  expect_failure(command("--list list.json"), 1, "list.json: not a valid image list: it is not an array");
  write("list.json", "[1, {}]");
  expect_failure(command("--list list.json"), 1, "no record has a web address");
}

TEST_F(Scrape, ReadsSavedPagesWithoutTheNetwork) {
  write("saved/Actress 1 - Wiki.html",
        person_html({.name = "Actress 1", .label = Label::female}, "./Actress%201%20-%20Wiki_files/a.jpg"));
  write("saved/Actress 1 - Wiki_files/a.jpg", fake_jpeg("actress"));
  write("saved/more/2.htm", person_html({.name = "Actor 2"}, "2-Dateien/b.jpg"));
  write("saved/more/2-Dateien/b.jpg", fake_jpeg("actor"));
  write("saved/list.html",
        wiki_html("Category:Actors", "<div id=mw-pages><div class=mw-content-ltr><a href='" + wiki.url() +
                                         "/Actor_2'>Actor 2</a></div></div>"));
  write("saved/child.html", person_html({.name = "Child 1", .born = years_ago(9)}, "drama_files/t.jpg"));
  const std::string thumbnail = "drama_files/t.jpg";
  write("drama.html", work_html("Drama 1", "drama_files/p.jpg",
                                {{"Actor 2", thumbnail}, {"Child 1", thumbnail}, {"Actor 9", thumbnail}}));
  write("drama_files/p.jpg", fake_jpeg("poster"));
  write(thumbnail, fake_jpeg("thumbnail"));
  write("saved/notes.html", "<p>Notes</p>");

  const Outcome outcome = must(command("--saved saved drama.html"));
  EXPECT_EQ(outcome.out,
            "photos: 2\nposters: 1\ncast thumbnails: 1\nflagged for review: 0\n"
            "skipped, page not saved: 1\nskipped, under 18: 1\n");
  EXPECT_THAT(outcome.err, HasSubstr("saved/notes.html: not a wiki page"));
  EXPECT_EQ(row("players/Actress_1.jpg").label, Label::female);
  EXPECT_EQ(row("movies_players/Drama_1/Actor_2.jpg").label, Label::male);
  EXPECT_THAT(wiki.requests(), IsEmpty());
  expect_failure(command("--saved saved/notes.html"), 1, "found no saved page");
}

TEST_F(Scrape, ASavedPageReachesOnlyItsOwnImages) {
  for (const char* name : {"private.jpg", "saved/private.jpg", "saved/Pictures/private.jpg"})
    write(name, fake_jpeg("private"));
  must("mkdir saved/a_files && ln -s ../../private.jpg saved/a_files/link.jpg");
  const std::string absolute = folder / "private.jpg";
  const std::vector<std::string> sources = {"../private.jpg",
                                            "private.jpg",
                                            "Pictures/private.jpg",
                                            "a_files/link.jpg",
                                            "a_files/%2E%2E/private.jpg",
                                            absolute,
                                            "file://" + absolute,
                                            wiki.url() + "/a.jpg"};
  for (std::size_t i = 0; i < sources.size(); ++i)
    write(fmt::format("saved/{}.html", i), person_html({.name = fmt::format("Actor {}", i)}, sources[i]));
  EXPECT_THAT(must(command("--saved saved")).out, HasSubstr("skipped, image not saved: 8\n"));
  EXPECT_THAT(rows(), IsEmpty());
  EXPECT_THAT(wiki.requests(), IsEmpty());
}

}  // namespace
}  // namespace anfe::test
