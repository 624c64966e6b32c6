#include "anfe/scrape/pages.hpp"

#include <random>

#include "anfe/dataset/age.hpp"
#include "anfe/scrape/file_name.hpp"
#include "support/commands.hpp"
#include "support/wiki.hpp"

namespace anfe::scrape {
namespace {

using namespace std::chrono;
using test::wiki_html;
using testing::ElementsAre;

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += fmt::format(fmt::runtime(text), i);
  return all;
}

TEST(Pages, APersonInNewerMarkup) {
  const WikiPage page = parse_page(wiki_html("Actor 12", R"html(<div class="mw-parser-output">
    <div id="toc"><h2>Contents</h2><ul><li><a href="#Profile">Profile</a></ul></div>
    <div class="thumb tleft"><img class="thumbimage" src="/left.jpg"></div>
    <div class="tright thumb"><img src="/icon.png"><img class="thumbimage" src="/first.jpg"></div>
    <div class="thumb tright"><img class="thumbimage" src="/second.jpg"></div>
    <h2><span class="mw-headline" id="Profile">Profile</span><span>[edit]</span></h2>
    <ul><li><b>Name</b>: Actor 12<li><b>Birthdate:</b>&nbsp;March&nbsp;5, 1990<sup>1</sup></ul>
    <h2><span class="mw-headline" id="Notes">Notes</span></h2><ul><li><a href="/Agency">Born: 2020</a></ul>
    <div class="mw-heading"><h2 id="Movies">Movies</h2></div>
    <ul><li><a href="/Film:_Two">a</a><li><a class="new" href="/index.php?title=B&amp;redlink=1">b</a></ul>
    <h2><span class="mw-headline" id="TV_Movies">TV Movies</span></h2>
    <a href="/It%27s">c</a><a href="#cite">1</a><a href="/File:A.jpg">d</a></div>
    <div class="printfooter"><a href="/index.php?title=Actor_12&amp;oldid=7">Retrieved from</a></div>)html",
                                             {"Actors", "1990 births"}));
  EXPECT_EQ(page.kind, PageKind::person);
  EXPECT_EQ(page.title, "Actor 12");
  EXPECT_EQ(page.image, "/first.jpg");
  EXPECT_EQ(page.birth_date, "1990-03-05");
  EXPECT_THAT(page.works, ElementsAre("/Film:_Two", "/It%27s"));
  EXPECT_THAT(page.categories, ElementsAre("Actors", "1990 births"));
}

TEST(Pages, ANamesakesYearStandsInForABirthDate) {
  EXPECT_EQ(parse_page(test::person_html({.name = "Actor (2015)", .born = ""}, "")).birth_date, "2015");
  EXPECT_EQ(parse_page(test::work_html("Drama (2015)", "", {})).birth_date, "");
}

TEST(Pages, TheCastIsTheLinkedImagesUpToTheNextHeading) {
  const WikiPage page = parse_page(wiki_html("Film 1", R"(<h2>Profile</h2><ul><li><b>Movie:</b> Film 1</ul>
    <h2>Cast</h2><table><tr><td><a href="/A"><img src="/a.jpg"></a><td><a href="/File:B.jpg"><img src="/b.jpg"></a>
    <td><a href="/C"><img src="/No_image_available.png"></a><tr><td><a href="/A">A</a></table>
    <h3>More</h3><table><tr><td><a href="/D"><img src="/d.jpg"></a></table>
    <h2>Trailers</h2><table><tr><td><a href="/E"><img src="/e.jpg"></a></table>)"));
  EXPECT_EQ(page.kind, PageKind::work);
  EXPECT_THAT(page.cast, ElementsAre(testing::FieldsAre("/A", "/a.jpg"), testing::FieldsAre("/D", "/d.jpg")));
}

TEST(Pages, SubcategoriesAreNotPeople) {
  const WikiPage page = parse_page(wiki_html("Category:Actors", R"(
    <div id="mw-subcategories"><div class="mw-content-ltr"><a href="/Sub">Sub</a></div></div>
    <div id="mw-pages"><a href="/?pageuntil=A">previous</a><a href="/?title=C&amp;pagefrom=B">next</a>
    <div class="mw-content-ltr"><h3>A</h3><ul><li><a href="/A">A</a><li><a href="/Template:T">T</a></ul></div></div>)"));
  EXPECT_THAT(page.members, ElementsAre("/A"));
  EXPECT_EQ(page.next_page, "/?title=C&pagefrom=B");
}

TEST(Pages, TitlesAndOriginalsComeFromUrls) {
  const Url site = *Url::parse("http://example.org/wiki/");
  for (const char* link : {"/wiki/It%27s_A/B", "/index.php?title=It's+A/B", "/index.php/It's_A%2FB#Cast"})
    EXPECT_EQ(title_of(*site.resolve(link), site), "It's A/B") << link;
  EXPECT_EQ(original_image("http://a/images/thumb/1/1f/N.jpg/300px-N.jpg"), "http://a/images/1/1f/N.jpg");
  EXPECT_EQ(original_image("http://a/images/thumb/N.jpg"), "http://a/images/thumb/N.jpg");
}

TEST(Pages, MarkupThatWouldTakeQuadraticEffortIsRefused) {
  EXPECT_THROW(parse_page(repeated("<div>", 300)), TooLarge);
  EXPECT_THROW(parse_page(repeated("<span>", 300'000)), TooLarge);
  EXPECT_THROW(parse_page(repeated("<div>", 100'000)), TooLarge);
  EXPECT_THROW(parse_page("<p>" + repeated("<b id={}>", 200) + repeated("<p>x", 50'000)), TooLarge);
  EXPECT_THROW(parse_page(std::string(max_page_bytes + 1, ' ')), TooLarge);
}

TEST(Pages, ALongListIsNotRefused) {
  const std::string list = repeated("<li><a href=/{}>Actor</a>", 20'000);
  EXPECT_EQ(parse_page(wiki_html("A", "<div id=mw-pages><ul class=mw-content-ltr>" + list)).members.size(),
            20'000);
}

TEST(Pages, NothingAfterTheProfileChangesIt) {
  const std::vector<std::string> pieces = {"<table>",
                                           "</table>",
                                           "<tr>",
                                           "<td>",
                                           "<a href=/A>",
                                           "</a>",
                                           "<b>",
                                           "</b>",
                                           "<div>",
                                           "</div>",
                                           "<h2>",
                                           "</h2>",
                                           "Cast",
                                           "Movies",
                                           "<svg>",
                                           "<math>",
                                           "<select>",
                                           "<title>",
                                           "<template>",
                                           "</template>",
                                           "<![CDATA[",
                                           "]]>",
                                           "<!--",
                                           "-->",
                                           "<img src=",
                                           "\"",
                                           "&#x",
                                           "\xFF",
                                           std::string(1, '\0'),
                                           "<li>",
                                           "<desc>",
                                           "</select>"};
  const std::string start =
      "<h1>A</h1><div id=mw-content-text><h2>Profile</h2><ul><li>Born: 1990</ul><h2>B</h2>";
  std::mt19937 random(1);
  for (int trial = 0; trial < 3'000; ++trial) {
    std::string html = start;
    for (int i = 0; i < 30; ++i) html += pieces[random() % pieces.size()];
    ASSERT_EQ(parse_page(html).birth_date, "1990") << html;
  }
}

TEST(BirthDate, KeepsWhatIsSure) {
  const std::pair<const char*, const char*> cases[] = {
      {"March 5, 1990[2]", "1990-03-05"}, {"5th Sept. 1990 (age 35)", "1990-09-05"},
      {"1990-03-05", "1990-03-05"},       {"March, 1990 (age 12)", "1990-03"},
      {"February 30, 1990", "1990-02"},   {"03/05/1990", "1990"},
      {"May 1, 1990 or 2012", "2012"},    {"March 5", ""},
      {"99999999999999999999", ""}};
  for (const auto& [text, date] : cases) EXPECT_EQ(parse_birth_date(text), date) << text;
}

TEST(BirthDate, APartialDateCountsAsItsLastDay) {
  const year_month_day today = 2026y / June / 15;
  for (const char* date : {"2008-06-16", "2008-06", "2008", "2030"})
    EXPECT_TRUE(may_be_minor(date, today)) << date;
  for (const char* date : {"2008-06-15", "2008-05", "2007", ""})
    EXPECT_FALSE(may_be_minor(date, today)) << date;
  EXPECT_TRUE(may_be_minor("2008-02-29", 2026y / February / 28));
}

TEST(FileName, AnyBytesGiveOneSafePart) {
  EXPECT_EQ(safe_name("../Actor 12 (actor)."), "Actor_12_(actor)");
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    std::string text(random() % 500, '\0');
    for (char& c : text) c = static_cast<char>(random());
    ASSERT_THAT(safe_name(text), testing::MatchesRegex("[A-Za-z0-9][A-Za-z0-9_()-]*"));
    ASSERT_LE(safe_name(text).size(), max_name_bytes);
  }
}

}  // namespace
}  // namespace anfe::scrape
