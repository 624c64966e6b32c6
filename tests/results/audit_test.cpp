#include "anfe/results/audit.hpp"

#include <gmock/gmock.h>

#include "anfe/results/summary.hpp"
#include "support/commands.hpp"

namespace anfe {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Method tool{"tool", baseline_rule};

/// Adds images of one class and age, of which the first `wrong` are mislabelled.
void add_cell(Results& results, Label label, const std::string& age, std::size_t images, std::size_t wrong,
              std::size_t images_a_person = 1) {
  for (std::size_t i = 0; i < images; ++i) {
    results.samples.push_back(
        {.label = label,
         .person = fmt::format("{} {} person {}x", to_string(label), age, i / images_a_person),
         .columns = {{"age_band", age}}});
    results.left_out.push_back(LeftOut::no);
    results.scores[0].log_odds.push_back((label == Label::female) == (i >= wrong) ? 1 : -1);
  }
}

TEST(Audits, RankOnlyCellsThatAreLargeEnough) {
  Results results{.main = tool, .scores = {{tool}}};
  add_cell(results, Label::male, "10-19", 100, 19);
  add_cell(results, Label::male, "3-9", 5, 5);
  add_cell(results, Label::female, "10-19", 50, 1);
  const Audit made = audit(results, tool, {"Label", "Age band"});
  ASSERT_EQ(made.cells.size(), 3U);
  EXPECT_THAT(made.cells[1].values, ElementsAre("male", "3-9"));
  EXPECT_TRUE(made.cells[1].is_small());
  EXPECT_EQ(made.cells[made.gap->best].name(), "female, 10-19");
  EXPECT_EQ(made.cells[made.gap->worst].name(), "male, 10-19");
  EXPECT_NEAR(made.gap->gap, 0.98 - 0.81, 1e-12);
  EXPECT_NEAR(made.cells[2].figures.accuracy_interval.low, wilson_interval(81, 100).low, 1e-9);
  EXPECT_THAT(test::error_of([&] { audit(results, tool, {"site"}); }),
              HasSubstr("choose from age_band, label, person"));
}

TEST(Audits, CountAPersonsImagesAsLessThanIndependent) {
  Results results{.main = tool, .scores = {{tool}}};
  add_cell(results, Label::female, "20-29", 200, 40, 1);
  add_cell(results, Label::male, "20-29", 200, 40, 20);
  const Audit made = audit(results, tool, {"label"});
  const auto width = [](const AuditCell& cell) {
    return cell.figures.accuracy_interval.high - cell.figures.accuracy_interval.low;
  };
  EXPECT_GT(width(made.cells[1]), 3 * width(made.cells[0]));
  EXPECT_EQ(made.gap->interval.low, 0);
}

}  // namespace

}  // namespace anfe
