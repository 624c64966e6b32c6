#include <set>

#include "anfe/base/error.hpp"
#include "anfe/report/chart.hpp"
#include "anfe/report/pdf.hpp"
#include "chart_reader.hpp"

namespace anfe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::size_t occurrences(const std::string& svg, const char* pattern) { return matches(svg, pattern).size(); }

double width_of(const std::string& svg) { return std::stod(matches(svg, R"re(width="(\d+)")re").at(0)[1]); }

TEST(Styles, DifferWithoutTheirColours) {
  std::set<std::pair<Marker, std::string>> looks;
  for (std::size_t i = 0; i < 40; ++i) looks.emplace(style_at(i).marker, style_at(i).dashes);
  EXPECT_EQ(looks.size(), 40U);
}

TEST(LineChart, CutsALineWhereItCrossesTheFrame) {
  const ChartReader chart(draw(LineChart{.series = {{"a", {{0, -1}, {0.4, 3}, {0.8, 0.5}, {2, 0.5}}}}}));
  EXPECT_THAT(chart.line(0), ElementsAre(near(0.1, 0), near(0.2, 1)));
  EXPECT_THAT(chart.line(1), ElementsAre(near(0.72, 1), near(0.8, 0.5), near(1, 0.5)));
  EXPECT_THAT(chart.dots(), ElementsAre(near(0.8, 0.5)));
}

TEST(LineChart, KeepsALineAlongTheFrameAndBreaksItAtAMissingValue) {
  const std::string svg =
      draw(LineChart{.series = {{"a", {{0, 0}, {0, 1}, {0.2, 1}, {0.5, NAN}, {0.8, 1}, {1, 1}}}}});
  EXPECT_THAT(ChartReader(svg).line(0), ElementsAre(near(0, 0), near(0, 1), near(0.2, 1)));
  EXPECT_THAT(ChartReader(svg).line(1), ElementsAre(near(0.8, 1), near(1, 1)));
  EXPECT_THAT(svg, Not(HasSubstr("nan")));
}

TEST(LineChart, ThinsOutAMillionPoints) {
  LineChart chart{.series = {{"a"}}, .markers = false};
  for (int i = 0; i <= 1'000'000; ++i) chart.series[0].points.emplace_back(i / 1e6, std::sqrt(i / 1e6));
  const std::string svg = draw(chart);
  EXPECT_LT(svg.size(), 40'000U);
  EXPECT_THAT(svg, HasSubstr("400.0,0.0 \""));
}

TEST(LineChart, HasLogarithmicAndReversedAxesAndErrorBars) {
  LineChart chart{.x = Axis::fitting_logarithmic("size", {5, 300}),
                  .y = {"accuracy", 50, 100},
                  .series = {{"a", {{5, 70}, {300, 95}}, {{60, 85}, {90, 110}}}}};
  for (int direction = 0; direction < 2; ++direction) {
    const ChartReader read(draw(chart), Spacing::logarithmic);
    EXPECT_THAT(read.dots(), ElementsAre(near(5, 70, 0.5), near(300, 95, 0.5)));
    EXPECT_THAT(read.error_bars(),
                ElementsAre(near(5, 60, 0.5), near(5, 85, 0.5), near(300, 90, 0.5), near(300, 100, 0.5)));
    std::swap(chart.x.low, chart.x.high);
  }
}

TEST(LineChart, ShowsCountsAndGivenTicks) {
  const std::string svg = draw(LineChart{.x = {.ticks = {{0.5, "half"}, {2, "beyond"}}},
                                         .series = {{.name = "a", .counts = {{0, 0.5, 4321}, {0.5, 1, 7}}}}});
  EXPECT_THAT(svg, testing::AllOf(HasSubstr(">half<"), Not(HasSubstr("beyond")), HasSubstr(">4321<"),
                                  HasSubstr(">7<")));
}

TEST(LineChart, GrowsToHoldANameAndKeepsItText) {
  const std::string svg = draw(LineChart{.series = {{"<b>" + std::string(80, 'W')}}});
  EXPECT_GT(width_of(svg), 80 * 11);
  EXPECT_THAT(svg, HasSubstr("&#60;b&#62;WWW"));
}

TEST(Panels, ShareOneLegend) {
  const LineChart panel{.series = {{"method", {{0.5, 0.5}}}}, .title = "blur"};
  const std::string svg = draw_panels(std::vector(7, panel), 3);
  EXPECT_EQ(occurrences(svg, ">blur<"), 7U);
  EXPECT_EQ(occurrences(svg, ">method<"), 1U);
}

TEST(ScatterPlot, PlacesThePointsThatAreInsideTheAxes) {
  const ScatterPlot plot{.x = Axis::fitting("x", {-3, 2}, -INFINITY, INFINITY),
                         .clouds = {{"faces", {{-3, 0.2}, {2, 1.5}}},
                                    {.name = "average", .points = {{1, 0.6}}, .emphasis = Emphasis::strong}}};
  EXPECT_THAT(ChartReader(draw(plot)).dots(), ElementsAre(near(-3, 0.2), near(1, 0.6)));
}

TEST(HeatMap, GetsDarkerWithTheValueAndColoursNoEmptyOrMarkedCell) {
  HeatMap map{.rows = {"row"}, .cells = {{{}, {.value = 0.5, .marked = true}}}, .marked_note = "too few"};
  for (int i = 0; i <= 20; ++i) map.cells[0].push_back({i / 20.0});
  map.columns.resize(map.cells[0].size());
  const std::string svg = draw(map);
  const auto fills = matches(svg, R"re(fill="#(\w\w)(\w\w)(\w\w)" stroke="#fff")re");
  ASSERT_EQ(fills.size(), 21U);
  double last_grey = 256;
  for (const auto& fill : fills) {
    const auto channel = [&](int number) { return std::stoi(fill[number], nullptr, 16); };
    const double grey = 0.299 * channel(1) + 0.587 * channel(2) + 0.114 * channel(3);
    EXPECT_LT(grey, last_grey);
    last_grey = grey;
  }
  EXPECT_THAT(svg, HasSubstr(">too few<"));
}

TEST(Pdf, IsVectorGraphicsWithItsFontsAndNoDate) {
  const std::string svg = draw(ScatterPlot{.x = {"Müller & <Co>"}, .clouds = {{"faces", {{0.5, 0.5}}}}});
  const std::string pdf = svg_to_pdf(svg);
  EXPECT_TRUE(pdf.starts_with("%PDF-1.4"));
  EXPECT_NE(pdf.find("/FontFile"), pdf.npos);
  EXPECT_EQ(pdf.find("/Subtype /Image"), pdf.npos);
  EXPECT_EQ(pdf.find("Date"), pdf.npos);
  EXPECT_TRUE(pdf == svg_to_pdf(svg));
  EXPECT_THROW(svg_to_pdf("<svg"), Error);
}

}  // namespace
}  // namespace anfe::test
