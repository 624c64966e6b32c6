#include <regex>

#include "anfe/report/chart.hpp"
#include "anfe/report/learning_curve.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

using Point = std::pair<double, double>;

std::vector<std::smatch> matches(const std::string& text, const char* pattern) {
  const std::regex expression(pattern);
  return {std::sregex_iterator(text.begin(), text.end(), expression), std::sregex_iterator()};
}

/// Reads a chart as a person would: a position's value comes from the labelled grid lines.
class ChartReader {
 public:
  explicit ChartReader(std::string svg) : svg_(std::move(svg)) {
    for (const auto& tick :
         matches(svg_, R"re(d="M([\d.]+) ([\d.]+)L([\d.]+) [\d.]+" stroke="#ddd"/><text[^>]*>([^<]*)<)re")) {
      const bool is_x = tick[1] == tick[3];
      const double category = x_ticks_.size();
      (is_x ? x_ticks_ : y_ticks_)
          .emplace_back(std::stod(tick[is_x ? 1 : 2]), is_x && is_by_size() ? category : std::stod(tick[4]));
    }
  }

  std::vector<Point> dots() const {
    std::vector<Point> points;
    for (const auto& dot : matches(svg_, R"re(cx="([^"]*)" cy="([^"]*)")re")) points.push_back(read(dot));
    return points;
  }

  std::vector<Point> line(std::size_t number) const {
    const std::string positions = matches(svg_, R"re(points="([^"]*)")re").at(number)[1];
    std::vector<Point> points;
    for (const auto& point : matches(positions, "([^ ,]+),([^ ]+)")) points.push_back(read(point));
    return points;
  }

 private:
  bool is_by_size() const { return svg_.find("training faces a class") != std::string::npos; }

  static double value_at(double position, const std::vector<Point>& ticks) {
    if (ticks.size() < 2) return NAN;
    const auto [from, low] = ticks.front();
    const auto [to, high] = ticks.back();
    return low + (position - from) / (to - from) * (high - low);
  }

  Point read(const std::smatch& position) const {
    return {value_at(std::stod(position[1]), x_ticks_), value_at(std::stod(position[2]), y_ticks_)};
  }

  std::string svg_;
  std::vector<Point> x_ticks_;  // position and value
  std::vector<Point> y_ticks_;
};

auto near(double x, double y, double tolerance = 0.01) {
  return testing::Pair(testing::DoubleNear(x, tolerance), testing::DoubleNear(y, tolerance));
}

Json epochs_with(const std::vector<Point>& losses) {
  Json epochs = Json::array();
  for (const auto& [training, validation] : losses)
    epochs.push_back(
        {{"epoch", epochs.size() + 1}, {"training_loss", training}, {"validation_loss", validation}});
  return {{"epochs", epochs}};
}

TEST(LearningCurve, HasEachLossAtItsEpoch) {
  const ChartReader chart(learning_curve_chart(epochs_with({{0.7, 0.9}, {0.4, 0.5}, {0.1, 1.6}})));
  EXPECT_THAT(chart.line(0), testing::ElementsAre(near(1, 0.7), near(2, 0.4), near(3, 0.1)));
  EXPECT_THAT(chart.line(1), testing::ElementsAre(near(1, 0.9), near(2, 0.5), near(3, 1.6)));
}

TEST(LearningCurve, SurvivesOneEpochAndLossesOfZeroOrWithoutEnd) {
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
  EXPECT_THAT(ChartReader(svg_above("Accuracy against")).line(0),
              testing::ElementsAre(near(0, percent_of("dinov2/mean/3"), 0.05),
                                   near(1, percent_of("dinov2/mean/all"), 0.05)));
  EXPECT_NEAR(ChartReader(svg_above("Comparison of")).dots().at(1).first, percent_of("dinov2/whitened/all"),
              0.1);

  const std::string main = results["main"], by_site = svg_above(main + " by site");
  const std::vector<Point> sites = ChartReader(by_site).dots();
  ASSERT_EQ(sites.size(), 2U);
  EXPECT_NEAR(sites[0].first, 100 * summary_of(results, main)["recall_female"].get<double>(), 0.1);
  EXPECT_NEAR(sites[1].first, 100 * summary_of(results, main)["recall_male"].get<double>(), 0.1);
  EXPECT_THAT(by_site, HasSubstr(">void (0.0%)<"));
}

TEST_F(PageCharts, DrawCurvesThatAgreeWithTheFigures) {
  const std::vector<Point> roc = ChartReader(svg_above("ROC curves ")).line(0);
  double area = 0;
  for (std::size_t i = 1; i < roc.size(); ++i)
    area += (roc[i].first - roc[i - 1].first) * (roc[i].second + roc[i - 1].second) / 2;
  EXPECT_NEAR(area, summary_of(results, "dinov2/mean/all")["auc"].get<double>(), 0.005);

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
