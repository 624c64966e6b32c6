#include <opencv2/imgcodecs.hpp>

#include "fixture.hpp"
#include "support/browser.hpp"

namespace anfe::test {
namespace {

class Review : public Curate {
 protected:
  void SetUp() override {
    ANFE_NEEDS("ANFE_BROWSER");
    browser.emplace(folder);
  }

  void TearDown() override {
    if (browser) {
      EXPECT_THAT(browser->errors(), IsEmpty());
    }
  }

  void open(const std::string& arguments) {
    must("anfe-dataset review -o pages/review.html " + arguments);
    load();
  }

  void load(int width = 1280, int height = 900) {
    browser->open(folder / "pages/review.html", width, height);
    wait_until([&] { return !text("progress").empty(); });
  }

  void press(const std::vector<std::string>& keys) {
    for (const std::string& key : keys) browser->press(key);
  }

  std::string text(const std::string& id) {
    return browser->evaluate("document.getElementById('" + id + "').textContent");
  }

  int picture_width() {
    return browser->evaluate(
        "{ const p = document.getElementById('picture'); p.decode().then(() => p.naturalWidth) }");
  }

  void save() {
    browser->press("s");
    wait_until([&] { return exists("decisions.csv") && !read("decisions.csv").empty(); });
  }

  std::optional<Browser> browser;
};

TEST_F(Review, KeysDecideMostDoubtfulFirstAndAReloadLosesNothing) {
  for (int i = 0; i < 5; ++i) draw(fmt::format("{}.jpg", i), portrait(Label::male, i));
  write("m.csv",
        "path,label,doubt,flag,face_box\n0.jpg,male,0.1\n1.jpg,male,\"0,4\"\n2.jpg\n"
        "3.jpg,male,0.7,likely wrong label\n4.jpg,female,0.9,likely wrong label,70 70 50 50\n");
  open("m.csv");
  EXPECT_EQ(fs::status(folder / "pages/review.html").permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(text("name"), "4.jpg");
  EXPECT_EQ(picture_width(), 95) << "the head, not the whole image";
  press({"m", "Enter", "Enter"});
  EXPECT_EQ(text("name"), "2.jpg") << "there is no label to confirm";
  press({"F", "b", "u"});
  load(360, 700);
  EXPECT_EQ(text("progress"), "Image 4 of 5, 3 decided");
  EXPECT_EQ(browser->evaluate("document.documentElement.scrollWidth <= innerWidth"), true);
  press({"c", "b", "Delete", "Home", "n"});
  EXPECT_EQ(text("name"), "0.jpg");
  save();

  must("anfe-dataset apply m.csv decisions.csv -o r.csv");
  EXPECT_THAT(column("r.csv", "review"),
              ElementsAre(Pair("2.jpg", "female"), Pair("3.jpg", "male"), Pair("4.jpg", "male")));
  EXPECT_THAT(column("r.aside.csv", "reason"), ElementsAre(Pair("1.jpg", "minor")));
}

TEST_F(Review, AFolderWithAwkwardNamesAndFormatsIsLabelledThroughASpreadsheet) {
  const std::vector<std::string> names = {" a, \"b\";.jpg", "<!--<script>.jpg", "<b>x</script>.jpg",
                                          "=1+1.jpg",       "caf\xE9.jpg",      "김민수.jpg"};
  for (const std::string& name : names) draw("in/" + name, blotches(0));
  cv::imwrite(folder / "in/scan.tiff", blotches(1));
  open("in");
  std::vector<std::string> shown;
  for (std::size_t i = 0; i <= names.size(); ++i) {
    shown.push_back(text("name"));
    EXPECT_EQ(picture_width(), 64);
    browser->press(i == 3 ? "m" : "f");
  }
  EXPECT_THAT(shown, ElementsAre("./" + names[0], names[1], names[2], "./=1+1.jpg", "caf\\xe9.jpg",
                                 "scan.tiff", names[5]));
  save();

  pass_through_spreadsheet("decisions.csv", "saved.csv");
  must("anfe-dataset apply in saved.csv -o r.csv");
  const auto labels = column("r.csv", "label");
  for (const std::string& name : names)
    EXPECT_EQ(labels.at("in/" + name), name == names[3] ? "male" : "female");
}

TEST_F(Review, TwentyThousandImagesPutOnlyOneSheetInTheLayout) {
  draw("one.jpg", resized(blotches(0), 0.25));
  make_folder(folder / "in/male");
  for (int i = 0; i < 20'000; ++i)
    fs::create_hard_link(folder / "one.jpg", folder / fmt::format("in/male/{:05}.jpg", i));
  open("in");
  press({"a", "End", "b"});
  EXPECT_EQ(text("progress"), "Image 20000 of 20000, 33 decided");
  EXPECT_EQ(picture_width(), 16);
  EXPECT_EQ(browser->evaluate("document.images.length"), 33);
  save();
  EXPECT_THAT(must("anfe-dataset apply in decisions.csv -o r.csv").out, HasSubstr("32 confirmed"));
  EXPECT_THAT(column("r.aside.csv", "reason"), ElementsAre(Pair("in/male/19999.jpg", "bad_image")));
}

TEST_F(Review, TheLimitTakesTheMostDoubtfulAndAnUnreadableImageCanBeMarked) {
  draw("a.jpg", blotches(0));
  write("b.jpg", "text");
  write("m.csv", "path,label,doubt\na.jpg,male,0.1\nb.jpg,male,0.2\n");
  open("m.csv --limit 1");
  press({"b"});
  EXPECT_THAT(text("progress"), HasSubstr("Image 1 of 1, 1 decided"));
  EXPECT_EQ(text("name"), "b.jpg");
}

}  // namespace
}  // namespace anfe::test
