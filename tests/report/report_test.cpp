#include "anfe/base/csv.hpp"
#include "anfe/report/table.hpp"
#include "support/browser.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

TEST(Tables, KeepCellsAsTextInEveryFormat) {
  const Table table{"", {"name", "n"}, 1, {{"=a|<b>_%\\\x1b", "1"}, {"김", "22"}}};
  EXPECT_THAT(render(table, TableFormat::text), HasSubstr("=a|<b>_%\\\\x1b    1\n김              22\n"));
  EXPECT_THAT(render(table, TableFormat::csv), HasSubstr("\n'=a|"));
  EXPECT_THAT(render(table, TableFormat::markdown), HasSubstr(R"(| =a\|\<b\>\_%\\\\x1b |)"));
  EXPECT_THAT(render(table, TableFormat::latex),
              HasSubstr(R"(=a\textbar{}\textless{}b\textgreater{}\_\%\textbackslash{})"));
  EXPECT_THAT(render_html(table), HasSubstr("=a|&#60;b&#62;_%"));
}

/// Two runs that differ in the training seed, with one wrong label and names that are markup.
class Reports : public WithSample {
 protected:
  Reports() {
    must(
        "mv test/male/01.jpg 'test/female/<img src=x>.jpg'; echo path,label,site > list.csv; for f in "
        "test/*/*; do "
        "echo \"$f,$(basename $(dirname \"$f\")),<script>alert(${#f})</script>\"; done >> list.csv");
    must(
        "for seed in 0 1; do anfe-build train -o model.json --sizes 3,8 --seed $seed $QUICK; "
        "anfe-eval list.csv -m model.json -o $seed.json $QUICK; done");
  }
};

TEST_F(Reports, MergeWithTheDifferingSettingsAsColumns) {
  CsvReader rows(must("anfe-report 0.json 1.json --format csv").out, "output", {{"embedder"}});
  EXPECT_THAT(std::span(rows.header()).first(3), testing::ElementsAre("file", "train_seed", "embedder"));
  int count = 0;
  for (; rows.next(); ++count) EXPECT_EQ(rows.number(rows.column({"train_seed"})), count / 6);
  EXPECT_EQ(count, 12);
  EXPECT_THAT(must("anfe-report 0.json --format latex").out,
              testing::ContainsRegex("dinov2 +& mean +& +all .* 96.67"));
}

TEST_F(Reports, TestTwoRunsOnTheImagesThatBothClassified) {
  edit("1.json", [](Json& results) {
    Json& images = results["images"];
    for (int i = 0; i < 6; ++i) images[i]["log_odds"]["dinov2/whitened/all"] = -1;
    images.erase(7);
    std::reverse(images.begin(), images.end());
  });
  EXPECT_THAT(must("anfe-report 0.json 1.json --mcnemar --format csv").out, HasSubstr(",29,6,0,0.031\n"));
  expect_failure("anfe-report 0.json --mcnemar --rows dlib/mean/3,dinov2/mean", 2,
                 "choose from dinov2/mean/3");
  expect_failure("anfe-report model.json", 1, "model.json: not a valid results file");
}

TEST_F(Reports, ManyRunsGetABriefPageThatKeepsTheirTablesAndWhatIsAskedFor) {
  must("for run in $(seq 11); do mkdir \"<b>$run\"; cp 0.json \"<b>$run/results.json\"; done");
  const std::string merged = must("anfe-report */results.json --html many.html").out;
  const std::string page = read("many.html");
  EXPECT_THAT(page, testing::AllOf(HasSubstr("<summary>&#60;b&#62;11/results.json</summary>"),
                                   HasSubstr(">&#60;b&#62;11/results.json: dinov2"),
                                   HasSubstr("Accuracy (%) by training size"), HasSubstr("96.67")));
  EXPECT_THAT(page, testing::AllOf(Not(HasSubstr("<b>")), Not(HasSubstr("<img")), Not(HasSubstr("ROC"))));

  // These read the images' records too.
  EXPECT_EQ(must("anfe-report */results.json --html rows.html --rows dinov2/mean/3").out, merged);
  EXPECT_THAT(read("rows.html"), HasSubstr("Confusion matrix of dinov2/mean/3, on 30 classified images"));
  must("anfe-report */results.json --html audit.html --by label");
  EXPECT_THAT(read("audit.html"), HasSubstr("between the best and the worst cell"));

  must("head -c -200 0.json > '<b>5/results.json'");
  expect_failure("anfe-report */results.json", 1, "5/results.json: not valid JSON");
}

TEST_F(Reports, ThePageStandsAloneAndFitsAnyWindow) {
  ANFE_NEEDS("ANFE_BROWSER");
  must("anfe-report 0.json --html one.html; anfe-report 0.json 1.json --html both.html --no-photos");
  Browser browser(folder);
  for (const int width : {360, 1400}) {
    for (const char* page : {"both.html", "one.html"}) {
      browser.open(folder / page, width);
      EXPECT_EQ(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"), true)
          << page << width;
    }
  }
  EXPECT_EQ(browser.evaluate("[...document.images].map(image => image.naturalWidth)"), Json({160, 160, 160}));
  EXPECT_EQ(browser.evaluate("document.scripts.length"), 0);
  EXPECT_EQ(browser.evaluate("document.querySelectorAll('figure > svg').length"), 8);
  EXPECT_THAT(browser.evaluate("document.body.innerText").get<std::string>(),
              testing::AllOf(HasSubstr("<img src=x>.jpg"), HasSubstr("<script>alert(")));
  EXPECT_EQ(browser.evaluate(R"(Promise.all([...document.querySelectorAll('[download$=svg]')].map(link => {
      const image = new Image(); image.src = link.href; return image.decode(); })).then(saved => saved.length))"),
            8);
  EXPECT_THAT(browser.errors(), testing::IsEmpty());
  EXPECT_THAT(read("both.html"), testing::AllOf(Not(HasSubstr("image/jpeg")), Not(HasSubstr(".jpg"))));
}

}  // namespace
}  // namespace anfe::test
