// A manifest's boxes, through every command that reads faces.
#include "anfe/base/json.hpp"
#include "fixture.hpp"

namespace anfe::test {
namespace {

constexpr int photos = 8;

/// Each photo shows a woman beside a man, and `pairs.csv` gives both faces as IMDB-Clean would.
class Pairs : public Curate {
 protected:
  Pairs() {
    std::string manifest = "filename,gender,x_min,y_min,x_max,y_max\n";
    for (int i = 0; i < photos; ++i) {
      draw(fmt::format("{}.jpg", i), pair(i));
      manifest += fmt::format("{0}.jpg,F,68,50,188,210\n{0}.jpg,M,324,50,444,210\n", i);
    }
    write("pairs.csv", manifest);
  }

  static cv::Mat pair(int number) {
    cv::Mat left, right, both;
    cv::resize(portrait(Label::female, number), left, {256, 256});
    cv::resize(portrait(Label::male, number), right, {256, 256});
    cv::hconcat(left, right, both);
    return both;
  }

  Json json(const fs::path& name) const { return parse_json(read(name), name.native()); }

  Json evaluate(const std::string& arguments) const {
    must("anfe-eval -m fast --cache cache -o results.json " + arguments);
    return json("results.json");
  }

  static void expect_all_right(const Json& results, std::size_t faces) {
    ASSERT_EQ(results["images"].size(), faces);
    for (const Json& image : results["images"]) EXPECT_EQ(image.at("prediction"), image["label"]) << image;
  }
};

TEST_F(Pairs, TheReadyModelLabelsEachGivenFaceAndResultsRecordIt) {
  ANFE_NEEDS("ANFE_MODELS");
  for (const char* detector : {"yunet", "yunet", "hog"}) {  // the second time from the cache
    const Json results = evaluate(std::string("pairs.csv --detector ") + detector);
    expect_all_right(results, 2 * photos);
    EXPECT_EQ(results["images"][0]["detector"], "given");
    EXPECT_EQ(results["images"][0]["box"], Json({324, 50, 120, 160}));
    EXPECT_EQ(results["settings"]["given_faces"], true);
    for (const Json& group : results["groups"]) EXPECT_EQ(group["column"], "pose");
  }
  expect_failure("anfe-eval pairs.csv -m fast --boxes ignore", 1, "conflicting labels");
}

TEST_F(Pairs, FractionsRowsWithoutABoxAndImpossibleBoxesMix) {
  ANFE_NEEDS("ANFE_MODELS");
  draw("alone.jpg", portrait(Label::female, 20));
  write("mixed.csv",
        "path,label,left,top,right,bottom\n0.jpg,male,0.625,0.25,0.875,0.75\n1.jpg,male,900,50,990,150\n"
        "alone.jpg,female,,,,\n");
  const Json images = evaluate("mixed.csv")["images"];
  EXPECT_EQ(images[0]["box"], Json({320, 64, 128, 128}));
  EXPECT_EQ(images[1]["status"], "no_face");
  EXPECT_THAT(images[1]["reason"].get<std::string>(), HasSubstr("outside the image"));
  EXPECT_EQ(images[2]["detector"], "yunet");
}

TEST_F(Pairs, BoxesBesideTheFacesGetAWarning) {
  ANFE_NEEDS("ANFE_MODELS");
  write("wrong.csv", "path,label,x,y,w,h\n0.jpg,female,0,0,30,30\n0.jpg,male,480,0,30,30\n");
  EXPECT_THAT(must("anfe-eval wrong.csv -m fast --no-cache").err,
              HasSubstr("2 of 2 given boxes hold no face"));
}

TEST_F(Pairs, EmbeddingFoldersAndTheirIndexKeepEveryFace) {
  ANFE_NEEDS("ANFE_MODELS");
  write("women.csv", "path,label,x,y,w,h\n0.jpg,female,68,50,120,160\n0.jpg,female,60,40,136,180\n");
  must("anfe-embed pairs.csv women.csv -o vectors --embedder anfenet --cache cache");
  expect_all_right(evaluate("vectors"), 2 * photos + 1);
  expect_all_right(evaluate("vectors/index.csv"), 2 * photos + 1);
}

TEST_F(Pairs, CleaningDropsOnlyCopiesOfOneFaceAndASplitKeepsAPhotoTogether) {
  draw("small.jpg", resized(pair(0), 0.5));
  write("pairs.csv", read("pairs.csv") + "small.jpg,M,162,25,222,105\n");
  must("anfe-dataset clean pairs.csv -o clean.csv --detector hog --no-cache");
  EXPECT_EQ(read_manifest(folder / "clean.csv").size(), 2U * photos);
  EXPECT_THAT(read("clean.csv"), Not(HasSubstr("small.jpg")));

  must("anfe-dataset split clean.csv -o split --folds 2 --no-cache");
  std::map<std::string, int> folds;
  for (const Sample& sample : read_manifest(folder / "split/all.csv"))
    EXPECT_EQ(folds.emplace(sample.path, *sample.fold).first->second, sample.fold);
  expect_all_right(evaluate("split/fold-0-test.csv"), photos);
}

TEST_F(Pairs, AReviewersDecisionIsForOneFace) {
  must("anfe-dataset review pairs.csv -o review.html");
  const std::string page = read("review.html");
  const std::size_t start = page.find("0.jpg,sha256:");
  const std::string row = page.substr(start, page.find('"', start) - start);
  write("decisions.csv", "path,digest,label,decision\n" + row + "bad\n");
  must("anfe-dataset apply pairs.csv decisions.csv -o reviewed.csv");
  EXPECT_EQ(read_manifest(folder / "reviewed.csv").size(), 2U * photos - 1);

  write("decisions.csv", "path,decision\n0.jpg,male\n");
  expect_failure("anfe-dataset apply pairs.csv decisions.csv -o reviewed.csv", 1, "several faces in 0.jpg");
}

TEST_F(Pairs, AnotherToolsAnswersAreMatchedByTheirBoxes) {
  write("tool.csv",
        "path,x_min,y_min,x_max,y_max,prediction\n0.jpg,324.0,50,444,210,male\n0.jpg,68,50,188,210,male\n");
  must("anfe-eval pairs.csv -m none --predictions tool.csv -o results.json");
  const Json row = json("results.json")["summary"].back();
  EXPECT_EQ(row["tn"], 1);
  EXPECT_EQ(row["fn"], 1);

  write("tool.csv", "path,prediction\n0.jpg,male\n");
  expect_failure("anfe-eval pairs.csv -m none --predictions tool.csv", 1, "several faces in '0.jpg'");
}

}  // namespace
}  // namespace anfe::test
