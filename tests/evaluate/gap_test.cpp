#include "anfe/evaluate/gap.hpp"

#include <gtest/gtest.h>

#include "anfe/base/random.hpp"

namespace anfe::test {
namespace {

/// Cells of (right, all) images, each image of a person of its own.
std::vector<Observation> independent(const std::vector<std::pair<int, int>>& cells) {
  std::vector<Observation> observations;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    for (int i = 0; i < cells[cell].second; ++i)
      observations.push_back({cell, observations.size(), i < cells[cell].first});
  }
  return observations;
}

std::vector<Observation> ten_copies_of(const std::vector<Observation>& observations) {
  std::vector<Observation> copies;
  for (int i = 0; i < 10; ++i) copies.insert(copies.end(), observations.begin(), observations.end());
  return copies;
}

TEST(CellAccuracy, HasWilsonsIntervalWhenEachImageIsAPerson) {
  const std::vector<std::pair<int, int>> counts = {{81, 263}, {20, 20}, {0, 3}, {1, 1}, {1, 2}};
  const std::vector<CellAccuracy> cells = cell_accuracies(independent(counts), counts.size() + 1);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const Interval expected = wilson_interval(counts[i].first, counts[i].second);
    EXPECT_NEAR(cells[i].interval.low, expected.low, 1e-12);
    EXPECT_NEAR(cells[i].interval.high, expected.high, 1e-12);
  }
  EXPECT_EQ(cells.back().images, 0U);
  EXPECT_TRUE(std::isnan(cells.back().accuracy));
}

TEST(CellAccuracy, GainsNothingFromCopiesOfAPersonsImage) {
  const std::vector<CellAccuracy> cells = cell_accuracies(ten_copies_of(independent({{40, 50}, {7, 7}})), 2);
  EXPECT_EQ(cells[0].images, 500U);
  EXPECT_NEAR(cells[0].effective_images, 50, 1e-9);
  EXPECT_NEAR(cells[1].effective_images, 7, 1e-9);
}

TEST(CellAccuracy, CountsNearlyEveryImageWhenManyPersonsFareAlike) {
  std::vector<Observation> observations;
  observations.reserve(2000);
  for (std::size_t i = 0; i < 2000; ++i) observations.push_back({0, i / 4, i % 4 != 0});
  EXPECT_GT(cell_accuracies(observations, 1)[0].effective_images, 1900);
}

TEST(AccuracyGap, IsTheBestCellLessTheWorst) {
  const AccuracyGap gap = accuracy_gap(independent({{90, 100}, {0, 0}, {30, 40}, {49, 50}}), 4, 1).value();
  EXPECT_EQ(gap.best, 3U);
  EXPECT_EQ(gap.worst, 2U);
  EXPECT_DOUBLE_EQ(gap.gap, 0.98 - 0.75);
  EXPECT_FALSE(accuracy_gap(independent({{90, 100}, {0, 0}}), 2, 1));
}

TEST(AccuracyGap, OfTwoCellsHasNewcombesInterval) {
  // Newcombe (1998), Statistics in Medicine 17, table II, method 11. The bootstrap may widen the lower side.
  const Interval interval = accuracy_gap(independent({{56, 70}, {48, 80}}), 2, 1)->interval;
  EXPECT_LE(interval.low, 0.0429);
  EXPECT_GT(interval.low, 0.01);
  EXPECT_NEAR(interval.high, 0.3422, 1e-4);
}

TEST(AccuracyGap, StaysUncertainWithoutMistakes) {
  const AccuracyGap gap = accuracy_gap(independent({{20, 20}, {20, 20}}), 2, 1).value();
  EXPECT_NE(gap.best, gap.worst);
  EXPECT_EQ(gap.interval.low, 0);
  EXPECT_NEAR(gap.interval.high, 0.2, 0.01);
}

TEST(AccuracyGap, DoesNotDependOnTheOrderOfTheImages) {
  std::vector<Observation> observations = ten_copies_of(independent({{99, 100}, {60, 100}, {80, 100}}));
  const double low = accuracy_gap(observations, 3, 7)->interval.low;
  shuffle(observations, 1);
  EXPECT_GT(low, 0);
  EXPECT_EQ(accuracy_gap(observations, 3, 7)->interval.low, low);
}

struct Scenario {
  std::size_t cells;
  int images;  ///< in a cell
  int images_a_person;
  double best;  ///< the first cell's accuracy. The second has `worst`, and the others lie half way.
  double worst;
  double widest;  ///< what the mean width may be
};

/// Four in five of a person's images share that person's luck.
std::vector<Observation> simulate(const Scenario& scenario, std::mt19937_64& generator) {
  std::vector<Observation> observations;
  std::size_t person = 0;
  double persons_luck = 0;
  for (std::size_t cell = 0; cell < scenario.cells; ++cell) {
    const double accuracy = std::lerp(scenario.best, scenario.worst, cell < 2 ? cell : 0.5);
    for (int i = 0; i < scenario.images; ++i) {
      if (i % scenario.images_a_person == 0) {
        ++person;
        persons_luck = uniform(generator, 0, 1);
      }
      const double luck = uniform(generator, 0, 1) < 0.8 ? persons_luck : uniform(generator, 0, 1);
      observations.push_back({cell, person, luck < accuracy});
    }
  }
  return observations;
}

TEST(AccuracyGap, CoversTheTrueGapInSimulations) {
  const Scenario scenarios[] = {{2, 20, 1, 0.7, 0.7, 0.45},      {2, 100, 1, 0.995, 0.995, 0.07},
                                {2, 300, 1, 0.95, 0.7, 0.14},    {2, 600, 6, 0.97, 0.94, 0.1},
                                {6, 100, 1, 0.9, 0.9, 0.2},      {6, 400, 8, 0.9, 0.9, 0.25},
                                {14, 200, 10, 0.995, 0.7, 0.55}, {60, 20, 1, 0.95, 0.95, 0.45}};
  constexpr int runs = 200;
  std::mt19937_64 generator(1);
  for (const Scenario& scenario : scenarios) {
    const double truth = scenario.best - scenario.worst;
    int covered = 0;
    double widths = 0;
    for (int run = 0; run < runs; ++run) {
      const auto [low, high] = accuracy_gap(simulate(scenario, generator), scenario.cells, run)->interval;
      if (low <= truth && truth <= high) ++covered;
      widths += high - low;
    }
    EXPECT_GE(covered, 0.93 * runs) << scenario.cells << " cells of " << scenario.images;
    EXPECT_LT(widths / runs, scenario.widest) << scenario.cells << " cells of " << scenario.images;
  }
}

}  // namespace
}  // namespace anfe::test
