// The four studies, through their examples.
#include "anfe/base/csv.hpp"
#include "chart_reader.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

using testing::ContainsRegex;

class Studies : public WithSample {
 protected:
  const std::string offline = " --detector hog --embedder anfenet";

  static std::string example(const std::string& name) {
    return quote(source_path("examples/" + name + ".sh"));
  }

  void expect_figure(const std::string& name) const {
    EXPECT_TRUE(read("out/figures/" + name + ".svg").starts_with("<svg")) << name;
    EXPECT_TRUE(read("out/figures/" + name + ".pdf").starts_with("%PDF")) << name;
    EXPECT_THAT(read("out/figures/all.tex"), HasSubstr(name + ".pdf"));
  }

  /// Forty images a site and class, none of which is a picture. The tool errs on a fifth of site b's men.
  void write_tools_answers() const {
    std::string manifest = "path,label,site\n", answers = "path,prediction\n";
    for (int i = 0; i < 160; ++i) {
      const std::string path = fmt::format("images/{}.jpg", i), label = i % 2 ? "male" : "female";
      write(path, std::to_string(i));
      manifest += csv_line({path, label, i < 80 ? "a" : "b"});
      answers += csv_line({path, i >= 144 ? "female" : label});
    }
    write("list.csv", manifest);
    write("tool.csv", answers);
  }
};

TEST_F(Studies, ThePapersTablesHaveTheCountsOfEachClass) {
  must(
      "mv test/male/0[1-3].jpg test/female/ --backup=numbered; for f in test/female/*~; do mv $f "
      "${f%.jpg*}x.jpg; done");
  const std::string printed = must(example("paper-tables") + " train test out --sizes 3,8" + offline).out;
  const Json results = json("out/results.json"), row = summary_of(results, "anfenet/mean/8");
  ASSERT_GE(row["fn"], 3);
  EXPECT_THAT(printed,
              ContainsRegex(fmt::format("anfenet +8 +all +{} +{} +[0-9.]+ +{} +{} ", to_text(row["tp"]),
                                        to_text(row["fn"]), to_text(row["tn"]), to_text(row["fp"]))));
  EXPECT_THAT(printed, ContainsRegex("anfenet mean all +test +[0-9]+\\.[0-9]\n"));
  for (const char* name : {"paper-accuracy-by-class", "confusion-matrix-anfenet-mean-all", "embedding-map"})
    expect_figure(name);
  EXPECT_THAT(read("out/figures/paper-accuracy-metrics.tex"), HasSubstr("\\begin{tabular}"));

  must("anfe-report out/results.json --rows anfenet/mean/3 --figures chosen");
  EXPECT_TRUE(exists("chosen/confusion-matrix-anfenet-mean-3.pdf"));
  EXPECT_FALSE(exists("chosen/confusion-matrix-anfenet-mean-all.pdf"));
}

TEST_F(Studies, TheLearningCurveShowsTheMeanAndSpreadOfTheShuffles) {
  must(
      "anfe-build train -o model.json --sizes 1,4 --repeats 6 --detector hog --embedder lbp; anfe-eval test "
      "-m model.json -o results.json --figures out");
  const Json repeats = summary_of(json("results.json"), "lbp/whitened/1")["repeats"];
  const double mean = 100 * repeats["accuracy_mean"].get<double>(),
               deviation = 100 * repeats["accuracy_sd"].get<double>();
  ASSERT_GT(deviation, 1);
  const ChartReader chart(read("out/accuracy-by-training-size.svg"), Spacing::logarithmic);
  EXPECT_THAT(chart.line(1).at(0), near(1, mean, 0.1));
  EXPECT_THAT(chart.error_bars(), testing::Contains(near(1, mean - deviation, 0.1)));
}

TEST_F(Studies, AnAuditOfAnotherToolNeedsNoNetworkAndNoFace) {
  write_tools_answers();
  const std::string printed = must("HF_HUB_OFFLINE=1 " + example("fairness-audit") +
                                   " list.csv site out -m none --predictions tool.csv")
                                  .out;
  EXPECT_THAT(printed, ContainsRegex("male +b +40 +40 +80.00 +65.2-89.5 +worst\n"));
  EXPECT_THAT(printed, ContainsRegex("tool/baseline/all +female, a +male, b +100.00 +80.00 +20.00 "));
  expect_figure("audit-tool-baseline-all-by-label-site");

  CsvReader cells(must("anfe-report out/results.json --by site --format csv").out, "output", {{"site"}});
  for (const double accuracy : {1.0, 0.9}) {
    ASSERT_TRUE(cells.next());
    EXPECT_EQ(cells.number(cells.column({"accuracy"})), accuracy);
    EXPECT_NEAR(cells.number(cells.column({"gap"})).value(), 0.1, 1e-12);
  }
  EXPECT_THAT(must("anfe-eval list.csv -m none --predictions tool.csv").out,
              HasSubstr("Lowest by label and site: male, b, with 80.00%"));
  expect_failure("anfe-report out/results.json --by age", 2, "choose from label, site");
  expect_failure("anfe-eval list.csv -m none", 2, "needs --predictions");
}

TEST_F(Studies, FiguresReplaceOnlyWhatTheyWroteThemselves) {
  write_tools_answers();
  const std::string evaluate = "anfe-eval list.csv -m none --predictions tool.csv --figures out";
  must(evaluate + "; sed -i '$d' tool.csv; " + evaluate);
  write("out/all-metrics.tex", "my own edits");
  expect_failure(evaluate, 1, "all-metrics.tex was not written by ANFE, or has been changed");
  EXPECT_EQ(read("out/all-metrics.tex"), "my own edits");
}

TEST_F(Studies, TheMatrixKeepsCopiesApartAndAgreesWithSingleRuns) {
  must("cp train/female/01.jpg test/female/copy.jpg");
  const std::string options = " --detector hog --embedder lbp --folds 3";
  EXPECT_THAT(must(example("cross-dataset") + " out train test --names a,b" + options).out,
              ContainsRegex("trained on +a +b\n"));
  const auto cell = [summary = json("out/results.json")["summary"]](const std::string& train,
                                                                    const std::string& test) {
    return *std::ranges::find_if(summary, [&](const Json& row) {
      return row["rule"] == "whitened" && row["train_dataset"] == train && row["test_dataset"] == test;
    });
  };
  must(
      "anfe-compare train --test test -o across.json --detector hog --embedder lbp; anfe-compare test -o "
      "within.json" +
      options);
  EXPECT_EQ(cell("a", "b")["images"], 30);
  for (const char* field : {"images", "accuracy", "auc"}) {
    EXPECT_EQ(cell("a", "b")[field], summary_of(json("across.json"), "lbp/whitened/all")[field]);
    EXPECT_EQ(cell("b", "b")[field], summary_of(json("within.json"), "lbp/whitened/all")[field]);
  }
  expect_figure("cross-dataset-lbp-whitened");
  EXPECT_THAT(must("anfe-report out/results.json --html page.html").out, HasSubstr("tested on"));
  expect_failure("anfe-compare train test --cross --names a,a", 2, "give each its own with --names");
}

TEST_F(Studies, TheSweepSeparatesTheClassifiersLossFromTheDetectors) {
  must("mkdir few; for c in female male; do mkdir few/$c; cp test/$c/0[12].jpg few/$c; done");
  must(example("robustness") + " few out -m fast --detector hog");
  const Json rows = json("out/results.json")["degradations"];
  EXPECT_EQ(rows.size(), 7U * 4 * 2);
  for (const Json& row : rows) {
    EXPECT_EQ(row["images"], 4);
    EXPECT_EQ(row["clean_landmarks"]["classified"], 4);
  }
  EXPECT_EQ(rows.front()["kind"], "blur");
  EXPECT_EQ(rows.front()["accuracy_all"], 1);
  EXPECT_TRUE(std::ranges::any_of(rows, [](const Json& row) { return row["classified"] < 4; }));
  for (const char* name : {"robustness", "occlusion"}) expect_figure(name);

  // The middle of the face matters more than a corner of the portrait.
  const Json changes = json("out/results.json")["occlusion"]["changes"]["male"];
  EXPECT_GT(changes[4 * 8 + 4], changes[0]);

  must("anfe-eval few -m fast --detector hog --degrade noise --jobs 1 --no-cache -o again.json");
  EXPECT_EQ(json("again.json")["degradations"][7], rows[3 * 8 + 7]);
}

TEST_F(Studies, WhatIsLeftOutIsNotEmbeddedAndPoseIsAGroup) {
  ANFE_NEEDS("ANFE_MODELS");
  must(
      "anfe-build train -o model.json --detector yunet --embedder anfenet; anfe-eval train test -m "
      "model.json --no-cache -o results.json");
  const Json results = json("results.json");
  EXPECT_EQ(results["times"]["anfenet"]["count"], 30);
  EXPECT_EQ(results["groups"][0]["column"], "pose");
  EXPECT_EQ(results["groups"][0]["group"], "frontal");

  must("anfe-eval train test -m model.json --no-cache --with-embeddings -o results.json");
  EXPECT_EQ(json("results.json")["times"]["anfenet"]["count"], 60);
}

}  // namespace

}  // namespace anfe::test
