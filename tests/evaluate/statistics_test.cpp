#include <random>

#include "anfe/evaluate/curves.hpp"
#include "anfe/evaluate/significance.hpp"
#include "support/commands.hpp"

namespace anfe::test {
namespace {

TEST(Metrics, GiveThePapersBestRow) {
  Confusion counts{.right = {975, 942}, .wrong = {25, 58}};
  EXPECT_DOUBLE_EQ(counts.accuracy(), 0.9585);
  EXPECT_DOUBLE_EQ(counts.precision(), 975.0 / 1033);
  EXPECT_DOUBLE_EQ(counts.recall(Label::male), 0.942);
  EXPECT_DOUBLE_EQ(counts.f1(), 1950.0 / 2033);

  counts.skipped.female = 500;
  EXPECT_DOUBLE_EQ(counts.accuracy(), 0.9585);
  EXPECT_DOUBLE_EQ(counts.accuracy_all(), 1917.0 / 2500);
  EXPECT_DOUBLE_EQ(counts.balanced_accuracy_all(), (0.65 + 0.942) / 2);
}

TEST(Metrics, WilsonsIntervalHoldsAtTheEdge) {
  EXPECT_NEAR(wilson_interval(50, 100).low, 0.4038, 1e-4);
  EXPECT_NEAR(wilson_interval(20, 20).low, 20 / (20 + 1.96 * 1.96), 1e-4);
  EXPECT_DOUBLE_EQ(wilson_interval(20, 20).high, 1);
}

TEST(Roc, AreaIsTheShareOfRightlyOrderedPairs) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<Answer> answers = {{Label::female, not_classified}};
    for (int i = 0; i < 40; ++i)
      answers.push_back({both_labels[i % 3 == 0], static_cast<float>(random() % 7) - (i % 3 == 0)});
    double ordered = 0, pairs = 0;
    for (const Answer& a : std::span(answers).subspan(1)) {
      for (const Answer& b : answers) {
        if (a.truth != Label::female || b.truth != Label::male) continue;
        ordered += a.score > b.score ? 1 : a.score == b.score ? 0.5 : 0;
        ++pairs;
      }
    }
    const Roc roc = roc_of(answers);
    ASSERT_NEAR(roc.area, ordered / pairs, 1e-12);
    ASSERT_LT(roc.area_interval.low, roc.area);
  }
}

TEST(Calibration, ErrorIsTheWeightedGap) {
  const float three_in_four = std::log(3.0F);
  std::vector<Answer> answers(3, {Label::female, three_in_four});
  answers.push_back({Label::male, three_in_four});
  EXPECT_NEAR(calibration_error(reliability_of(answers)), 0, 1e-7);
  answers.insert(answers.end(), 4, {Label::female, -three_in_four});
  EXPECT_NEAR(calibration_error(reliability_of(answers)), 0.375, 1e-7);
}

TEST(McNemar, IsTheBinomialTestOnImagesThatBothClassified) {
  std::vector<Answer> first(12, {Label::female, 1}), second(12, {Label::female, -1});
  first[0].score = -1;
  second[0].score = second[1].score = 1;
  second[2].score = not_classified;
  const McNemar test = mcnemar(first, second);
  EXPECT_EQ(test.images, 11U);
  EXPECT_EQ(test.only_first_right, 9U);
  EXPECT_NEAR(test.p, 2 * 11.0 / 1024, 1e-12);
  EXPECT_EQ(mcnemar(first, first).p, 1);
}

TEST(TTest, MatchesTheClosedFormForTwoDegreesOfFreedom) {
  const TTest test = paired_t_test(std::vector{1.0, 2.0, 3.0});
  EXPECT_NEAR(test.t, std::sqrt(12), 1e-12);
  EXPECT_NEAR(test.p, 1 - std::sqrt(12.0 / 14), 1e-12);
}

TEST(Holm, StepsDownAndNeverFalls) {
  EXPECT_THAT(holm(std::vector{0.04, 0.01, 0.03}),
              testing::Pointwise(testing::DoubleEq(), std::vector{0.06, 0.03, 0.06}));
}

}  // namespace
}  // namespace anfe::test
