#include <numeric>

#include "support/faces.hpp"

namespace anfe::test {
namespace {

using Vector = std::vector<double>;

double unit_distance(const Vector& a, const Vector& b) {
  const auto dot = [](const Vector& x, const Vector& y) {
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
  };
  return std::sqrt(2 - 2 * dot(a, b) / std::sqrt(dot(a, a) * dot(b, b)));
}

class Paper : public WithSample {
 protected:
  Paper() : built(must("anfe-build train -o model.json --sizes 5,10,100 $QUICK")) {}

  Json evaluate(const std::string& arguments) const {
    must("anfe-eval -m model.json -o results.json $QUICK " + arguments);
    return json("results.json");
  }

  const Outcome built;
};

TEST_F(Paper, AveragesAreMeansOfRawVectorsAndTheNearerOneWins) {
  const Json averages = json("model.json")["dinov2"]["average"];
  EXPECT_THAT(built.err, HasSubstr("left out the sizes 100"));
  EXPECT_EQ(averages.size(), 3U);
  Vector mean(averages["all"]["male"].size());
  const Json results = evaluate("train --keep-trained --with-embeddings");
  for (const Json& image : results["images"]) {
    const Vector face = image["embeddings"]["dinov2"];
    for (std::size_t i = 0; image["label"] == "male" && i < face.size(); ++i) mean[i] += face[i] / 15;
    const Json& distances = image["distances"]["dinov2"]["5"];
    for (const char* label : {"female", "male"})
      EXPECT_NEAR(distances[label], unit_distance(face, averages["5"][label]), 1e-5);
    EXPECT_EQ(image["log_odds"]["dinov2/mean/5"] > 0, distances["female"] < distances["male"]);
  }
  EXPECT_THAT(mean, testing::Pointwise(testing::DoubleNear(1e-5), averages["all"]["male"].get<Vector>()));
}

TEST_F(Paper, EveryImageIsAccountedFor) {
  write("test/female/broken.jpg", "no photo");
  must("mv test/male/01.jpg test/female/mislabelled.jpg");
  const Json results = evaluate("test --test-sizes 10,500");
  const Json row = summary_of(results, "dinov2/mean/10");
  EXPECT_EQ((Json{row["images"], row["classified"], row["tp"], row["fn"], row["fp"], row["tn"]}),
            (Json{31, 30, 15, 1, 0, 14}));
  EXPECT_DOUBLE_EQ(row["accuracy_all"], 29.0 / 31);
  EXPECT_EQ(results["summary"][0]["images"], 20);
  EXPECT_EQ(results["summary"].size(), 12U);
  EXPECT_EQ(results["images"].size(), 31U);
  EXPECT_EQ(results["skipped"]["unreadable"], 1);
  EXPECT_FALSE(results["images"][0].contains("embeddings"));
}

TEST_F(Paper, RepeatsAreTheShufflesOfTheNextSeeds) {
  must(
      "anfe-build train -o next.json --sizes 5 --seed 1 $QUICK; anfe-build train -o model.json --sizes 5 "
      "--repeats 3 $QUICK");
  const Json model = json("model.json"), next = json("next.json")["dinov2"]["average"]["5"];
  EXPECT_NE(model["dinov2"]["average"]["5"], next);
  EXPECT_EQ(model["repeats"][0]["dinov2"]["average"]["5"], next);
  EXPECT_EQ(summary_of(evaluate("test"), "dinov2/mean/5")["repeats"]["accuracies"].size(), 3U);
}

TEST_F(Paper, WhatTheModelHasSeenIsLeftOutAndCounted) {
  EXPECT_EQ(evaluate("test")["trained_on"]["persons_known"], false);
  must(
      "mkdir train/male/p test/male/p; mv train/male/01.jpg train/male/p; mv test/male/0[12].jpg "
      "test/male/p");
  must("mkdir train/male/q test/male/r; mv train/male/02.jpg train/male/q; mv test/male/03.jpg test/male/r");
  must("cp train/female/01.jpg test/female/renamed.jpg; anfe-build train -o model.json $QUICK");
  const Json results = evaluate("test");
  EXPECT_EQ(results["trained_on"]["images"], 1);
  EXPECT_EQ(results["trained_on"]["further_images_of_persons"], 2);
  EXPECT_EQ(summary_of(results, "dinov2/mean/all")["images"], 28);
  EXPECT_EQ(results["images"].size(), 31U);
  expect_failure("anfe-eval train -m model.json $QUICK", 1, "--keep-trained");
}

TEST_F(Paper, GroupsAreBrokenDownAndTheWorstNamed) {
  // Each site has 30 images. At b, three of them have the wrong label.
  must(
      "cp -r test again; mkdir again/female/x; mv again/male/0[123].jpg again/female/x; echo path,label,site "
      "> list.csv; "
      "for label in female male; do find test/$label -type f -printf \"%p,$label,a\\n\"; find again/$label "
      "-type f -printf \"%p,$label,b\\n\"; done >> list.csv");
  const Json worst = evaluate("list.csv")["worst_groups"].at(0);
  EXPECT_EQ((Json{worst["column"], worst["group"], worst["accuracy"]}), (Json{"site", "b", 0.9}));
}

TEST_F(Paper, OtherToolsAreScoredOnTheSameFaces) {
  write("test/male/broken.jpg", "no photo");
  write("Tool.csv",
        "File;Prediction\nC:\\data\\test\\female\\01.jpg;Woman\nmale/01.jpg;Woman\ntest/male/"
        "broken.jpg;Man\nother/x.jpg;Man\n");
  must("anfe-predict test -m model.json --format csv $QUICK > ours.csv");
  const Json results = evaluate("test --predictions Tool.csv --predictions ours.csv");
  const Json row = summary_of(results, "tool/baseline/all");
  EXPECT_EQ((Json{row["classified"], row["tp"], row["fp"], row["auc"]}), (Json{2, 1, 1, nullptr}));
  EXPECT_EQ(summary_of(results, "ours/baseline/all")["accuracy"],
            summary_of(results, "dinov2/whitened/all")["accuracy"]);
  write("Tool.csv", "path,label\n01.jpg,female\n");
  expect_failure("anfe-eval test -m model.json $QUICK --predictions Tool.csv", 1,
                 "line 2: '01.jpg' fits several images");
}

TEST_F(Paper, TheAuthorsFileNeedsAnExplicitOption) {
  const Json expected = summary_of(evaluate("test"), "dinov2/mean/5");
  edit("model.json", [](Json& model) { model = {{"dinov2", {{"average", model["dinov2"]["average"]}}}}; });
  expect_failure("anfe-eval test -m model.json $QUICK", 1, "--allow-unverified");
  EXPECT_EQ(summary_of(evaluate("test --allow-unverified"), "dinov2/mean/5")["tp"], expected["tp"]);
  EXPECT_EQ(predict("test/male/01.jpg -m model.json --allow-unverified $QUICK").at(0)["faces"][0]["p_female"],
            nullptr);
}

TEST_F(Paper, BadInputIsNamedAndTheOutputStays) {
  write("out.json", "");
  const std::string evaluate_with = "anfe-eval test -o out.json $QUICK -m bad.json";
  must(
      "mkdir -p empty half/female blank/{f,m}; cp test/female/01.jpg half/female; touch blank/{f,m}/a.jpg; "
      "head -c 999 model.json > bad.json");
  expect_failure("anfe-build empty -o out.json $QUICK", 1, "empty: found no images");
  expect_failure("anfe-build half -o out.json $QUICK", 1, "half: the class 'male' has no images");
  expect_failure("anfe-build blank -o out.json $QUICK", 1, "no face of the class 'female' was accepted");
  expect_failure("anfe-build nowhere -o out.json $QUICK", 1, "nowhere: No such file");
  expect_failure(evaluate_with, 1, "bad.json: not valid JSON");
  const auto expect_refusal = [&](const std::string& pointer, const Json& value, const std::string& words) {
    must("cp model.json bad.json");
    edit("bad.json", [&](Json& model) { model[Json::json_pointer(pointer)] = value; });
    expect_failure(evaluate_with, 1, words);
  };
  expect_refusal("/training/male", 1e100, "male: 1e+100 is not a whole number");
  expect_refusal("/format", 2, "its format is 2");
  expect_refusal("/dinov2/average/5/male", Json::array({1, 2}),
                 "bad.json: not a valid model: dinov2/mean/5: the two averages differ");
  expect_refusal("/dinov2/rules/whitened/5/direction/0", "x", "dinov2/whitened/5");
  expect_refusal("/dinov2/rules/whitened/5/direction", Json::array({1}), "takes vectors of 1 values");
  EXPECT_EQ(read("out.json"), "");
}

using RealFaces = WithSample;

TEST_F(RealFaces, WhiteningBeatsThePapersRuleAndAWeakMemberDoesNoHarm) {
  ANFE_NEEDS("gender-cnn.onnx");
  ANFE_NEEDS("ANFE_MODELS");
  ANFE_NEEDS("ANFE_FACES");
  must(
      "for part in train test; do for label in female male; do mkdir -p aaf/$part/$label; "
      "cp \"$ANFE_FACES\"/aaf/$part/$label/*[05]A*.jpg aaf/$part/$label; done; done");
  must("anfe-build aaf --split train -o model.json --no-cache --embedder dlib,arcface,facenet512,dinov2");
  must("anfe-eval aaf --split test -m model.json -o results.json --no-cache --baseline gender-cnn");
  const auto accuracy = [&](const std::string& key) {
    return summary_of(json("results.json"), key)["accuracy"].get<double>();
  };
  EXPECT_GT(accuracy("dlib/mean/100"), 0.92);
  EXPECT_GT(accuracy("facenet512/mean/100"), 0.88);
  EXPECT_GT(accuracy("dinov2/whitened/all"), 0.92);
  EXPECT_GT(accuracy("gender-cnn/baseline/all"), 0.94);
  EXPECT_GT(accuracy("dlib/whitened/all"), accuracy("dlib/mean/all"));
  EXPECT_GT(accuracy("ensemble/whitened/all"), accuracy("dlib/whitened/all") - 0.006);
  EXPECT_EQ(predict("test/male/01.jpg -m model.json --embedder arcface,dlib --train-size 100")
                .at(0)["faces"][0]["label"],
            "male");
}

}  // namespace
}  // namespace anfe::test
