#include "fixture.hpp"

namespace anfe::test {
namespace {

class Clean : public Curate {
 protected:
  Outcome clean(const std::string& arguments) const {
    return must("anfe-dataset clean --detector yunet --embedder dlib --cache cache " + arguments);
  }

  /// Draws the 60 composites, and gives their rows. The first of each class has the other's label.
  std::string draw_portraits() const {
    std::string text = "path,label,site\n";
    for (int i = 0; i < 60; ++i) {
      draw(fmt::format("{}.jpg", i), portrait(both_labels[i % 2], i / 2));
      text += fmt::format("{}.jpg,{},x\n", i, to_string(both_labels[(i + (i < 2)) % 2]));
    }
    return text;
  }
};

TEST_F(Clean, SetsAsideEachUnfitImageOfAnUnlabelledFolderWithItsReason) {
  ANFE_NEEDS("ANFE_MODELS");
  const cv::Mat face = portrait(Label::female, 0);
  cv::Mat two;
  cv::hconcat(portrait(Label::male, 1), portrait(Label::male, 2), two);
  draw("in/a-smaller.jpg", resized(face, 0.7));
  draw("in/b-best.jpg", face);
  draw("in/c-same.jpg", face);
  draw("in/d-rougher.jpg", face, 40);
  draw("in/none.jpg", blotches(0));
  draw("in/other.jpg", portrait(Label::female, 1));
  draw("in/small.jpg", resized(portrait(Label::male, 3), 0.45));
  write("in/text.jpg", "<html>");
  draw("in/two.jpg", two);
  const std::string before = must("sha256sum in/*").out;

  EXPECT_THAT(clean("in -o out/clean.csv --min-size 65").out, HasSubstr("near_duplicate"));
  EXPECT_THAT(column("out/clean.csv", "face_box"),
              ElementsAre(testing::Key("in/b-best.jpg"), testing::Key("in/other.jpg")));
  EXPECT_THAT(column("out/clean.aside.csv", "reason"),
              ElementsAre(Pair("in/a-smaller.jpg", "near_duplicate"), Pair("in/c-same.jpg", "duplicate"),
                          Pair("in/d-rougher.jpg", "near_duplicate"), Pair("in/none.jpg", "no_face"),
                          Pair("in/small.jpg", "too_small"), Pair("in/text.jpg", "unreadable"),
                          Pair("in/two.jpg", "several_faces")));
  EXPECT_THAT(read("out/clean.aside.csv"), HasSubstr(",duplicate,,../in/b-best.jpg\n"));
  EXPECT_EQ(must("sha256sum in/*").out, before);
}

TEST_F(Clean, SetsAsideMinorsWithTheirOtherImagesAndCopies) {
  ANFE_NEEDS("ANFE_MODELS");
  for (int i = 0; i < 6; ++i) draw(fmt::format("{}.jpg", i), portrait(Label::male, i));
  draw("copy.jpg", resized(portrait(Label::male, 2), 1.5));
  write("m.csv",
        "path,label,person,birth_date,age,review\n0.jpg,male,A,2999-01-01\n1.jpg,male,A\n2.jpg,male,,,17\n"
        "3.jpg,male,,,,child\n4.jpg,male,,1980,18\n5.jpg,male,,,,bad\ncopy.jpg,male\ngone.jpg,male\n");
  EXPECT_THAT(clean("m.csv -o c.csv --quiet").out, HasSubstr("Left out: 1 missing file"));
  EXPECT_THAT(column("c.csv", "label"), ElementsAre(Pair("4.jpg", "male")));
  EXPECT_THAT(column("c.aside.csv", "reason"),
              ElementsAre(Pair("0.jpg", "minor"), Pair("1.jpg", "minor"), Pair("2.jpg", "minor"),
                          Pair("3.jpg", "minor"), Pair("5.jpg", "bad_image"), Pair("copy.jpg", "minor")));
}

TEST_F(Clean, FlagsWrongLabelsAndChangesNone) {
  ANFE_NEEDS("ANFE_MODELS");
  draw("copy.jpg", resized(portrait(Label::female, 5), 0.8));
  write("m.csv", draw_portraits() + "copy.jpg,male,x\n");
  clean("m.csv -o c.csv --jobs 1");
  EXPECT_THAT(column("c.csv", "flag"),
              ElementsAre(Pair("0.jpg", "likely wrong label"), Pair("1.jpg", "likely wrong label"),
                          Pair("10.jpg", "copies disagree")));
  auto labels = column("m.csv", "label");
  labels.erase("copy.jpg");
  EXPECT_EQ(column("c.csv", "label"), labels);
  EXPECT_THAT(group_columns(read_manifest(folder / "c.csv")), ElementsAre("site"));

  clean("m.csv -o jobs.csv --jobs 3 --no-cache");
  EXPECT_EQ(read("jobs.csv"), read("c.csv"));
  pass_through_spreadsheet("c.csv", "saved.csv");
  clean("saved.csv -o again.csv");
  EXPECT_EQ(read("again.csv"), read("c.csv"));

  write("d.csv", "path,decision\n0.jpg,male\n1.jpg,male\n10.jpg,female\n");
  must("anfe-dataset apply c.csv d.csv -o reviewed.csv");
  clean("reviewed.csv -o last.csv");
  EXPECT_THAT(column("last.csv", "flag"), IsEmpty()) << "what a reviewer decided is not flagged again";
}

TEST_F(Clean, PredictsUnlabelledFacesWithOnlyHogAndDinov2) {
  std::string text = draw_portraits();
  text.replace(text.find("\n2.jpg,female"), 13, "\n2.jpg,");
  write("m.csv", text);
  must("anfe-dataset clean m.csv -o c.csv --detector hog --embedder dinov2 --no-cache");
  EXPECT_EQ(rows("c.csv").at("2.jpg").label, Label::unknown);
  EXPECT_GT(std::stod(column("c.csv", "p_female").at("2.jpg")), 0.5);
  EXPECT_EQ(column("c.csv", "flag").at("0.jpg"), "likely wrong label");
}

TEST_F(Clean, NeverReplacesItsInput) {
  write("set/manifest.csv", "path,label\n");
  expect_failure("anfe-dataset clean set -o set/manifest.csv --no-cache", 2, "is also an input");
}

}  // namespace
}  // namespace anfe::test
