#include "anfe/report/chart.hpp"
#include "anfe/report/learning_curve.hpp"
#include "chart_reader.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

LearningCurve epochs_with(const std::vector<Point>& losses) {
  LearningCurve curve;
  for (const auto& [training, validation] : losses)
    curve.epochs.push_back(
        {.number = curve.epochs.size() + 1, .training_loss = training, .validation_loss = validation});
  return curve;
}

TEST(LearningCurves, HasEachLossAtItsEpoch) {
  const ChartReader chart(learning_curve_chart(epochs_with({{0.7, 0.9}, {0.4, 0.5}, {0.1, 1.6}})));
  EXPECT_THAT(chart.line(0), testing::ElementsAre(near(1, 0.7), near(2, 0.4), near(3, 0.1)));
  EXPECT_THAT(chart.line(1), testing::ElementsAre(near(1, 0.9), near(2, 0.5), near(3, 1.6)));
}

TEST(LearningCurves, SurvivesOneEpochAndLossesOfZeroOrWithoutEnd) {
  EXPECT_THAT(ChartReader(learning_curve_chart(epochs_with({{0, 0}}))).dots(),
              testing::ElementsAre(near(1, 0), near(1, 0)));
  EXPECT_THAT(ChartReader(learning_curve_chart(epochs_with({{0.5, 0.6}, {NAN, INFINITY}}))).dots(),
              testing::ElementsAre(near(1, 0.5), near(1, 0.6)));
}

/// The page of a run on a test set with some wrong labels, and a group without a face.
class PageCharts : public WithSample {
 protected:
  PageCharts() {
    write("blank.jpg", "no photo");
    must(
        "mv test/male/01.jpg test/female/21.jpg; mv test/male/02.jpg test/female/22.jpg; mv test/male/03.jpg "
        "test/female/23.jpg; "
        "mv test/female/01.jpg test/male/21.jpg; mv test/female/02.jpg test/male/22.jpg; mv "
        "test/female/03.jpg test/male/23.jpg; "
        "mv test/female/04.jpg test/male/24.jpg; printf 'path,label,site\\nblank.jpg,male,void\\n' > "
        "list.csv; "
        "for f in test/*/*; do label=$(basename $(dirname $f)); echo $f,$label,$label-site; done >> "
        "list.csv; "
        "anfe-build train -o model.json --sizes 3 $QUICK; "
        "anfe-eval list.csv -m model.json -o results.json --html page.html --no-photos $QUICK");
    results = json("results.json");
  }

  std::string svg_above(const std::string& caption) const {
    const std::string page = read("page.html");
    const std::size_t end = page.find("<figcaption>" + caption), start = page.rfind("<svg", end);
    return page.substr(start, end - start);
  }

  double percent_of(const std::string& key) const {
    return 100 * summary_of(results, key)["accuracy"].get<double>();
  }

  Json results;
};

TEST_F(PageCharts, PlaceEveryAccuracyAtItsValue) {
  EXPECT_THAT(ChartReader(svg_above("Accuracy against"), Spacing::logarithmic).line(0),
              testing::ElementsAre(near(3, percent_of("dinov2/mean/3"), 0.05),
                                   near(15, percent_of("dinov2/mean/all"), 0.05)));
  EXPECT_NEAR(ChartReader(svg_above("Comparison of")).dots().at(1).first, percent_of("dinov2/whitened/all"),
              0.1);

  const std::string main = results["main"], by_site = svg_above("Accuracy of " + main + " by site");
  const std::vector<Point> sites = ChartReader(by_site).dots();
  ASSERT_EQ(sites.size(), 2U);
  EXPECT_NEAR(sites[0].first, 100 * summary_of(results, main)["recall_female"].get<double>(), 0.1);
  EXPECT_NEAR(sites[1].first, 100 * summary_of(results, main)["recall_male"].get<double>(), 0.1);
  EXPECT_THAT(by_site, HasSubstr(">void (0.0%)<"));
}

TEST_F(PageCharts, DrawCurvesThatAgreeWithTheFigures) {
  const std::vector<Point> roc = ChartReader(svg_above("ROC curves ")).line(1);
  double area = 0;
  for (std::size_t i = 1; i < roc.size(); ++i)
    area += (roc[i].first - roc[i - 1].first) * (roc[i].second + roc[i - 1].second) / 2;
  EXPECT_NEAR(area, summary_of(results, "dinov2/whitened/all")["auc"].get<double>(), 0.005);

  double images = 0, probabilities = 0, female = 0;
  for (const Json& image : results["images"]) {
    if (image.value("p_female", 0.0) < 0.9) continue;
    ++images;
    probabilities += image["p_female"].get<double>();
    female += image["label"] == "female";
  }
  EXPECT_THAT(ChartReader(svg_above("Reliability")).dots().back(),
              near(probabilities / images, female / images));
}

}  // namespace
}  // namespace anfe::test
