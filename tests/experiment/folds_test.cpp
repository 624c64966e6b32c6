#include <csignal>
#include <set>

#include "anfe/evaluate/significance.hpp"
#include "compare_fixture.hpp"

namespace anfe::test {
namespace {

class Folds : public Compare {
 protected:
  /// Three images a person. The dataset's own folds are 3 and 7.
  void write_people(const std::string& part) const {
    std::string rows = "path,label,person,fold\n";
    for (const char* label : {"female", "male"}) {
      for (int i = 0; i < 15; ++i)
        rows += fmt::format("{0}/{1}/{2:02}.jpg,{1},{1}{3},{4}\n", part, label, i + 1, i / 3, i < 6 ? 3 : 7);
    }
    write(part + ".csv", rows);
  }
};

TEST_F(Folds, KeepEachPersonTogether) {
  write_people("train");
  const Json results = compare("train.csv --recipe quick.json --folds 4");
  std::map<std::string, std::set<int>> folds_of;
  for (const Json& image : results["images"]) folds_of[image["person"]].insert(image["fold"].get<int>());
  EXPECT_EQ(folds_of.size(), 10);
  for (const auto& [person, folds] : folds_of) EXPECT_EQ(folds.size(), 1) << person;
  EXPECT_EQ(results["summary"][0]["folds"].size(), 4);
}

TEST_F(Folds, KeepCopiesOfAFileTogether) {
  must("mkdir twice; cp -r train/* twice; for f in twice/*/*.jpg; do cp $f $f.jpg; done");
  const Json results = compare("twice --recipe quick.json");
  std::set<std::pair<std::string, int>> places;
  for (const Json& image : results["images"]) places.emplace(image["digest"], image["fold"]);
  EXPECT_EQ(places.size(), 30);
}

TEST_F(Folds, KeepCopiesTogetherUnderAnyPersonsName) {
  must(
      "for f in train/*/*.jpg; do mkdir $f.a $f.b; cp $f $f.a; cp $f $f.b; done; for d in train/male/*/; do "
      "mv $d ${d%/}m; done");
  const Json results = compare("train --recipe quick.json");
  std::set<std::pair<std::string, int>> places;
  for (const Json& image : results["images"]) places.emplace(image["digest"], image["fold"]);
  EXPECT_EQ(places.size(), 30);
}

TEST_F(Folds, AreTheDatasetsOwnIfItHasThem) {
  write_people("train");
  const Json results = compare("train.csv --recipe quick.json");
  EXPECT_EQ(results["settings"]["folds_from"], "dataset");
  EXPECT_EQ(results["summary"][0]["folds"][0]["images"], 12);
  EXPECT_EQ(results["summary"][0]["folds"][1]["images"], 18);
}

TEST_F(Folds, GiveMeansSpreadsAndTestsThatFollowFromTheRecords) {
  const Json results = compare("train test --recipe quick.json --shuffle-labels --all-pairs --folds 4");
  const auto accuracies = [&](const std::string& key) {
    std::vector<double> right(4), count(4);
    for (const Json& image : results["images"]) {
      ++count[image["fold"]];
      right[image["fold"]] += (image["log_odds"][key] > 0) == (image["label"] == "female");
    }
    std::ranges::transform(right, count, right.begin(), std::divides());
    return right;
  };
  const Json& row = results["summary"][0];
  EXPECT_NEAR(row["accuracy"], spread_of(accuracies("hog/svm/all")).mean, 1e-12);
  EXPECT_NEAR(row["accuracy_sd"], spread_of(accuracies("hog/svm/all")).deviation, 1e-12);
  EXPECT_NEAR(row["accuracy"], 0.5, 0.25);
  ASSERT_EQ(results["paired_tests"].size(), 3);
  std::vector<double> p_values;
  for (const Json& test : results["paired_tests"]) {
    std::vector<double> differences = accuracies(test["first"]);
    std::ranges::transform(differences, accuracies(test["second"]), differences.begin(), std::minus());
    p_values.push_back(paired_t_test(differences).p);
    EXPECT_NEAR(test["p"], p_values.back(), 1e-6);
  }
  for (std::size_t i = 0; i < 3; ++i)
    EXPECT_NEAR(results["paired_tests"][i]["p_holm"], holm(p_values)[i], 1e-6);
}

TEST_F(Folds, PairOnlyTheImagesThatBothRecipesClassified) {
  must("mkdir faces; cp -r train/* faces");
  write("faces/male/blank.bmp", "P5 64 64 255\n" + std::string(64 * 64, 'x'));
  write("other.json", R"({"detectors": ["haar"], "heads": [{"embedders": ["hog"], "classifier": "svm"}]})");
  const Json results = compare("faces --recipe quick.json,other.json --all-pairs");
  const Json &whole = results["summary"].front(), &by_haar = results["summary"].back();
  EXPECT_EQ(by_haar["rule"], "svm@other");
  EXPECT_EQ(whole["classified"], 31);
  EXPECT_LT(by_haar["classified"], 31);
  for (const Json& test : results["paired_tests"]) {
    const bool with_haar = to_text(test).find("@other") != std::string::npos;
    EXPECT_EQ(test["images"], (with_haar ? by_haar : whole)["classified"]);
  }
}

TEST_F(Folds, NothingIsLearnedFromOtherTestImages) {
  write("two.csv", "path,label\ntest/female/01.jpg,male\ntest/male/01.jpg,female\n");
  const Json among_all = scores_of(compare("train --test test --recipe quick.json"));
  const Json alone = scores_of(compare("train --test two.csv --recipe quick.json"));
  ASSERT_EQ(alone.size(), 2);
  for (const auto& [path, scores] : alone.items()) {
    for (const auto& [key, score] : scores.items())
      EXPECT_NEAR(score, among_all.at(path).at(key), 1e-3) << key;
  }
}

TEST_F(Folds, ATestSetLosesTheTrainingSetsImagesAndPersons) {
  write_people("train");
  write("mixed.csv",
        "path,label,person\ntrain/male/01.jpg,male,\ntest/male/01.jpg,male,male0\n"
        "test/male/02.jpg,male,new\ntest/female/01.jpg,female,\n");
  EXPECT_THAT(must("anfe-compare train.csv --test mixed.csv --recipe quick.json -o r.json --no-cache").out,
              HasSubstr("Left out 2 test images"));
  EXPECT_EQ(json("r.json")["summary"][0]["images"], 2);
  expect_failure("anfe-compare train --test train --recipe quick.json --no-cache", 1,
                 "is in the training set");
}

TEST_F(Folds, DependOnTheSeedButNotOnJobsOrTheCache) {
  const Json first = scores_of(compare("train --recipe quick.json --jobs 1"));
  EXPECT_EQ(scores_of(compare("train --recipe quick.json --jobs 3 --no-cache")), first);
  EXPECT_THAT(must("anfe-compare train --recipe quick.json --cache cache -o again.json").err,
              HasSubstr("took 15 finished trainings"));
  EXPECT_EQ(scores_of(json("again.json")), first);
  EXPECT_NE(scores_of(compare("train --recipe quick.json --seed 1")), first);
  EXPECT_NE(scores_of(compare("train --recipe quick.json --shuffle-labels")), first);
  must("sed -i 's/\"pca\": 2/\"pca\": 3/' quick.json");
  EXPECT_THAT(must("anfe-compare train --recipe quick.json --cache cache").err,
              HasSubstr("took 10 finished"));
}

TEST_F(Folds, AnInterruptedRunResumes) {
  write("slow.json", R"({"detectors": ["none"], "heads": [{"embedders": ["hog"], "classifier": "svm"},
      {"embedders": ["rgb"], "classifier": "cnn", "parameters": {"epochs": 100000, "patience": 100000}}]})");
  Process process("exec anfe-compare train --recipe slow.json --folds 2 -o results.json --cache cache",
                  folder);
  wait_until([&] { return exists("cache/checkpoints"); });
  process.signal(SIGINT);
  EXPECT_EQ(process.wait().status, 130);
  EXPECT_FALSE(exists("results.json"));
  EXPECT_THAT(must("anfe-compare train --recipe slow.json --folds 2 --epochs 1 --cache cache").err,
              HasSubstr("took 1 finished training"));
}

TEST_F(Folds, FeedTheReportAndThePage) {
  compare("train --recipe quick.json --html page.html");
  EXPECT_THAT(read("page.html"), HasSubstr("Paired t-test"));
  EXPECT_THAT(must("anfe-report results.json --format csv --html again.html").out, HasSubstr("accuracy_sd"));
  EXPECT_THAT(read("again.html"), HasSubstr("ms a face"));
  EXPECT_EQ(must("stat -c %a results.json").out, "600\n");
}

TEST_F(Folds, ExplainWhatCannotBeDone) {
  const std::string command = "anfe-compare train --no-cache --recipe ";
  expect_failure(command + "quick.json --folds 16", 1, "too few persons for 16 folds");
  expect_failure(command + "quick.json --folds 3 --test test", 2, "excludes");
  expect_failure(command + "quick.json --min-size 5000", 1, "no accepted face");
  expect_failure(command + "quick.json,./quick.json", 2, "two recipes are named 'quick'");
  expect_failure(command + "quick.json --embedder gabor", 2, "'gabor' is not in quick");
  expect_failure(command + "quick.json -o quick.json", 2, "is also an input");
  expect_failure("anfe-build train --recipe quick.json -o quick.json", 2, "is also an input");
  expect_failure(command + "fushion", 2, "choose from anfe, bagging, fusion, synthetic");
}

}  // namespace
}  // namespace anfe::test
